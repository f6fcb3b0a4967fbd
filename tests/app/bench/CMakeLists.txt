triptych_test(test_bench SOURCES bench_test.cpp PRIVATE triptych_bench_measure)
add_dependencies(test_bench triptych triptych-bench)
