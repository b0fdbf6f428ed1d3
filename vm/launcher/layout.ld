/* Sets apart the code that many runs never use, so that what they do use fills few pages. The kernel
 * reads and maps an executable in runs of 64 KiB or more, so one function brings in its neighbours.
 *
 * It adds to the linker's own script. A pattern that no longer matches costs memory, and nothing else.
 */

SECTIONS {
    .text.apart : {
        /* Each start runs these, so they come next to the common code. */
        *(.text.*fulmar_tracer*options* .text.*fulmar_tracer*Tracer*start*)
        /* The compiler merges equal functions, so any code may call these. */
        *(.text.*[dD]rop* .text.*Display*fmt*)
        /* Only plain dex and old packed files are verified on the device. */
        *(.text.*fulmar_verifier*)
        *(.text.*fulmar_tracer* .text.*fulmar_jit* .text.*dynasm*)

        /* Diagnostics, panics and the zygote. */
        *(.text.*env_logger* .text.*env_filter* .text.*zygote* .text.*thread_dump*)
        *(.text.*backtrace_rs* .text.*gimli* .text.*addr2line* .text.*demangle* .text.*miniz_oxide*)
        *libgcc_eh.a:unwind-dw2.o(.text*)

        *libz_sys*:*(.text*)

        /* The C library's resolver. */
        *libc.a:get*info.o(.text*) *libc.a:geth*(.text*) *libc.a:gets*by*(.text*) *libc.a:getsrv*(.text*)
        *libc.a:res_*(.text*) *libc.a:resolv_conf.o(.text*) *libc.a:dns-*(.text*) *libc.a:ns*(.text*)
        *libc.a:files-*(.text*) *libc.a:inet*(.text*) *libc.a:idna*(.text*)

        /* What it links in for its own messages, locales and plug-ins. */
        *libc.a:*printf*(.text*) *libc.a:strtod*(.text*) *libc.a:strtof*(.text*) *libc.a:strtold*(.text*)
        *libc.a:gconv*(.text*) *libc.a:*locale*(.text*) *libc.a:*gettext*(.text*) *libc.a:loadmsgcat.o(.text*)
        *libc.a:plural*(.text*) *libc.a:w*ops.o(.text*) *libc.a:tz*(.text*) *libc.a:*mul*(.text*)
        *libc.a:dl-open.o(.text*) *libc.a:dl-close.o(.text*) *libc.a:dl-deps.o(.text*)
        *libc.a:dl-cache.o(.text*) *libc.a:dl-version.o(.text*)
        *libgcc.a:*tf*(.text*)

        /* It has each function for each generation of x86. Those for AVX2 and EVEX are the usual ones. */
        *libc.a:*-rtm.o(.text*) *libc.a:*-avx512*(.text*) *libc.a:*-sse2.o(.text*) *libc.a:*-sse2-*(.text*)
        *libc.a:*-ssse3*(.text*) *libc.a:*-sse4_*(.text*)
        *libm*.a:*-fma*(.text*) *libm*.a:*-avx.o(.text*)
    }
} INSERT AFTER .text;

SECTIONS {
    .rodata.apart : {
        *libz_sys*:*(.rodata*) *libm*.a:*(.rodata*) *libc.a:C-ctype.o(.rodata*) *libc.a:fpioconst.o(.rodata*)
    }
} INSERT AFTER .rodata;
