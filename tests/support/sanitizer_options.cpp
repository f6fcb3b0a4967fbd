// A sanitizer asks its program for these as it starts. They are linked into every program of such a build.
// NOLINTBEGIN(*-identifier-naming)
extern "C" {

const char* __asan_default_options() {
    return "allow_addr2line=1:handle_abort=1:allocator_may_return_null=1";
}

const char* __ubsan_default_options() {
    return "allow_addr2line=1:print_stacktrace=1";
}

/// Qt and LibTorch are not instrumented, so their own locks cannot be seen.
const char* __tsan_default_options() {
    return "allow_addr2line=1:halt_on_error=1:ignore_noninstrumented_modules=1";
}

/// What other people's libraries keep until the program ends.
const char* __lsan_default_suppressions() {
    return "leak:libfontconfig\nleak:libfreetype\nleak:qt_getFreetype\nleak:QFontEngine\nleak:QFontCache\n";
}
}
// NOLINTEND(*-identifier-naming)
