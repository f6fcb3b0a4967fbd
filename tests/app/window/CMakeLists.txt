triptych_test(test_window KIND qt SOURCES window_test.cpp PRIVATE triptych_studio)
