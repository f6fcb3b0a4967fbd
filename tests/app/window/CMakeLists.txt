triptych_test(test_window KIND qt
  SOURCES desktop_test.cpp monkey.cpp random_actions_test.cpp safety_test.cpp window_test.cpp
  PRIVATE triptych_studio)

# It makes the application itself.
triptych_test(test_studio SOURCES failure_test.cpp PRIVATE triptych_studio)
