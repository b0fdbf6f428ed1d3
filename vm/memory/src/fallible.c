// The half of fallible.rs that Rust cannot express: setjmp returns twice.

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

static _Thread_local sigjmp_buf *volatile landing;

bool fulmar_attempt(void (*work)(void *), void *data) {
    sigjmp_buf here;
    if (sigsetjmp(here, false) != 0) {
        landing = NULL;
        return false;
    }
    landing = &here;
    work(data);
    landing = NULL;
    return true;
}

void fulmar_abandon_attempt(void) {
    if (landing != NULL) {
        siglongjmp(*landing, 1);
    }
}
