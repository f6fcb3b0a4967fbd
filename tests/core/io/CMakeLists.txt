triptych_test(test_io SOURCES io_test.cpp table_test.cpp)
