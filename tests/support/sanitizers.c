/* Keeps the sanitisers to our own code. Our leaks of drivers' objects show on the stand-ins. */
#include <glib.h>

#define HOOK __attribute__((visibility("default"))) const char *

HOOK __lsan_default_suppressions(void);
HOOK __lsan_default_options(void);
HOOK __tsan_default_suppressions(void);

HOOK __lsan_default_suppressions(void) {
  return "leak:libpocl\nleak:libLLVM\nleak:libclang\nleak:liboclgrind\nleak:libhwloc\n"
         "leak:libnvrtc\nleak:libstdc++\nleak:operator new\n";
}

/* Following thread-local storage crashes the checker once a driver has loaded LLVM. */
HOOK __lsan_default_options(void) {
  return "print_suppressions=0:intercept_tls_get_addr=0";
}

/* GLib's locks are futexes, which ThreadSanitizer does not see. Run with G_SLICE=always-malloc. */
HOOK __tsan_default_suppressions(void) {
  return "called_from_lib:libglib-2.0.so\n";
}
