triptych_test(test_io SOURCES io_test.cpp table_test.cpp PRIVATE Qt6::Core)
if(LINUX)
  target_sources(test_io PRIVATE linux_test.cpp)
endif()
