/* A QEMU plugin that counts guest instructions. `src/counter.rs` builds it and reads its report.
 *
 * Arguments:  report=FILE  where to write
 *             write=N      the guest's number for the `write` system call
 *             profile=on   also count each translated block
 *             memory=A-B   also follow the dirty memory between these host addresses, in hexadecimal
 *             release=N    a system call that can give memory back; may be repeated
 *
 * The report has one tab-separated record a line:
 *   output  INSTRUCTIONS                   the running total at a write to standard output
 *   block   ADDRESS EXECUTIONS TEXT...     one TEXT for each instruction of the block
 *   dirty   KIB                            the peak of the anonymous pages in that range
 *   total   INSTRUCTIONS
 *
 * Totals are kept for each guest thread, so they are exact for threaded programs too. Counts of
 * blocks are not: threads that run the same block at once can lose some. */
#include <inttypes.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

/* Distributions do not all package qemu-plugin.h. These declarations hold since QEMU 6.0. */
struct qemu_plugin_tb;
struct qemu_plugin_insn;
typedef uint64_t plugin_id;
typedef void syscall_callback(plugin_id, unsigned, int64_t, uint64_t, uint64_t, uint64_t, uint64_t,
                              uint64_t, uint64_t, uint64_t, uint64_t);
void qemu_plugin_register_vcpu_tb_trans_cb(plugin_id, void (*)(plugin_id, struct qemu_plugin_tb *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_plugin_tb *, void (*)(unsigned, void *), int,
                                          void *);
void qemu_plugin_register_vcpu_syscall_cb(plugin_id, syscall_callback *);
void qemu_plugin_register_atexit_cb(plugin_id, void (*)(plugin_id, void *), void *);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *);
uint64_t qemu_plugin_tb_vaddr(const struct qemu_plugin_tb *);
struct qemu_plugin_insn *qemu_plugin_tb_get_insn(const struct qemu_plugin_tb *, size_t);
char *qemu_plugin_insn_disas(const struct qemu_plugin_insn *);

int qemu_plugin_version = PLUGIN_VERSION;

struct block {
    struct block *next;
    uint64_t address;
    uint64_t executions;
    size_t length;
    char *text[];
};

enum { MAX_THREADS = 4096 };
static struct {
    _Alignas(64) uint64_t count;
} threads[MAX_THREADS];

static FILE *report;
static pid_t process;
static int64_t write_call = -1;
static bool profiling;
static struct block *blocks;

enum { MAX_SYSTEM_CALLS = 512 };
static bool releases_memory[MAX_SYSTEM_CALLS];
static uint64_t guest_start, guest_end, peak_dirty_kib;
static pthread_mutex_t peak_lock = PTHREAD_MUTEX_INITIALIZER;

/* Without swap, dirty memory shrinks only in a system call. So a sample before each finds the peak.
 * `Anonymous` includes the written pages of a private file mapping. */
static void sample_dirty_memory(void) {
    FILE *maps = fopen("/proc/self/smaps", "re");
    if (!maps) abort();
    uint64_t sum = 0, start, end, kib;
    bool is_guests = false;
    for (char line[8192]; fgets(line, sizeof line, maps);) {
        if (sscanf(line, "%" SCNx64 "-%" SCNx64, &start, &end) == 2) {
            if (start >= guest_end) break;
            is_guests = start >= guest_start;
        } else if (is_guests && sscanf(line, "Anonymous: %" SCNu64, &kib) == 1) {
            sum += kib;
        }
    }
    fclose(maps);
    pthread_mutex_lock(&peak_lock);
    if (sum > peak_dirty_kib) peak_dirty_kib = sum;
    pthread_mutex_unlock(&peak_lock);
}

static uint64_t total(void) {
    uint64_t sum = 0;
    for (int i = 0; i < MAX_THREADS; i++) sum += threads[i].count;
    return sum;
}

static void count(unsigned thread, void *length) {
    threads[thread % MAX_THREADS].count += (uintptr_t)length;
}

static void count_block(unsigned thread, void *data) {
    struct block *block = data;
    block->executions++;
    count(thread, (void *)block->length);
}

/* QEMU translates one block at a time, so the list needs no lock. */
static void on_translate(plugin_id id, struct qemu_plugin_tb *translated) {
    size_t length = qemu_plugin_tb_n_insns(translated);
    if (!profiling) {
        qemu_plugin_register_vcpu_tb_exec_cb(translated, count, 0, (void *)length);
        return;
    }
    struct block *block = malloc(sizeof *block + length * sizeof *block->text);
    if (!block) abort();
    *block = (struct block){blocks, qemu_plugin_tb_vaddr(translated), 0, length};
    /* Disassemble now: generated code may be overwritten before the program ends. */
    for (size_t i = 0; i < length; i++) {
        block->text[i] = qemu_plugin_insn_disas(qemu_plugin_tb_get_insn(translated, i));
        for (char *tab = block->text[i]; (tab = strchr(tab, '\t'));) *tab = ' ';
    }
    blocks = block;
    qemu_plugin_register_vcpu_tb_exec_cb(translated, count_block, 0, block);
}

static void on_syscall(plugin_id id, unsigned thread, int64_t call, uint64_t descriptor, uint64_t a2,
                       uint64_t a3, uint64_t a4, uint64_t a5, uint64_t a6, uint64_t a7, uint64_t a8) {
    if (call == write_call && descriptor == STDOUT_FILENO && getpid() == process) {
        fprintf(report, "output\t%" PRIu64 "\n", total());
        fflush(report);
    }
    if ((uint64_t)call < MAX_SYSTEM_CALLS && releases_memory[call] && getpid() == process) {
        sample_dirty_memory();
    }
}

static void on_finish(plugin_id id, void *unused) {
    if (getpid() != process) return; /* A forked child shares the report. */
    for (struct block *block = blocks; block; block = block->next) {
        fprintf(report, "block\t%" PRIu64 "\t%" PRIu64, block->address, block->executions);
        for (size_t i = 0; i < block->length; i++) fprintf(report, "\t%s", block->text[i]);
        fputc('\n', report);
    }
    if (guest_end) {
        sample_dirty_memory();
        fprintf(report, "dirty\t%" PRIu64 "\n", peak_dirty_kib);
    }
    fprintf(report, "total\t%" PRIu64 "\n", total());
    fflush(report);
}

static const char *value_of(const char *argument, const char *prefix) {
    return strncmp(argument, prefix, strlen(prefix)) ? NULL : argument + strlen(prefix);
}

int qemu_plugin_install(plugin_id id, const void *info, int argc, char **argv) {
    for (int i = 0; i < argc; i++) {
        const char *value;
        if ((value = value_of(argv[i], "report="))) report = fopen(value, "we");
        else if ((value = value_of(argv[i], "write="))) write_call = atoi(value);
        else if ((value = value_of(argv[i], "profile="))) profiling = !strcmp(value, "on");
        else if ((value = value_of(argv[i], "memory="))) sscanf(value, "%" SCNx64 "-%" SCNx64, &guest_start, &guest_end);
        else if ((value = value_of(argv[i], "release="))) releases_memory[(unsigned)atoi(value) % MAX_SYSTEM_CALLS] = true;
        else return -1;
    }
    if (!report) return -1;
    /* One write to a huge page would count as 2 MiB. */
    if (guest_end && prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0)) return -1;
    process = getpid();
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate);
    qemu_plugin_register_vcpu_syscall_cb(id, on_syscall);
    qemu_plugin_register_atexit_cb(id, on_finish, NULL);
    return 0;
}
