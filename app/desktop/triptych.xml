<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-triptych-cardset">
    <comment>Triptych card set</comment>
    <sub-class-of type="application/json"/>
    <icon name="triptych"/>
    <glob pattern="*.cardset"/>
  </mime-type>
  <mime-type type="application/x-triptych-game">
    <comment>Triptych game graph</comment>
    <sub-class-of type="application/zip"/>
    <icon name="triptych"/>
    <glob pattern="*.game"/>
  </mime-type>
  <mime-type type="application/x-mse-set">
    <comment>Magic Set Editor set</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.mse-set"/>
  </mime-type>
</mime-info>
