triptych_test(test_widgets_common KIND qt SOURCES document_test.cpp worker_test.cpp)
