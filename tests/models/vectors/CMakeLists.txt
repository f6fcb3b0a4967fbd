triptych_test(test_byte_matrix SOURCES byte_matrix_test.cpp PRIVATE triptych_fused_network hwy::hwy)
