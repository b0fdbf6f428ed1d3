// A module for nsswitch.conf, as mDNS and LDAP have. It knows one host and two users.
#include <netdb.h>
#include <nss.h>
#include <pwd.h>
#include <string.h>

static char printer_address[] = {10, 1, 0, 7};
static char *printer_addresses[] = {printer_address, NULL}, *no_aliases[] = {NULL};
static const struct hostent printer = {"printer.local", no_aliases, AF_INET, sizeof printer_address, printer_addresses};
static const struct passwd users[] = {{"dynamic", "x", 0, 0, "", "/run/dynamic", ""}, {"visitor", "x", 4711, 0, "", "/", ""}};

static enum nss_status give_printer(int is_wanted, struct hostent *host, int *failure) {
    if (!is_wanted) {
        *failure = HOST_NOT_FOUND;
        return NSS_STATUS_NOTFOUND;
    }
    *host = printer;
    return NSS_STATUS_SUCCESS;
}

enum nss_status _nss_mock_gethostbyname2_r(
        const char *name, int family, struct hostent *host, char *buffer, size_t size, int *error, int *failure) {
    return give_printer(family == AF_INET && strcmp(name, printer.h_name) == 0, host, failure);
}

enum nss_status _nss_mock_gethostbyaddr_r(const void *address, socklen_t length, int family, struct hostent *host,
        char *buffer, size_t size, int *error, int *failure) {
    return give_printer(family == AF_INET && memcmp(address, printer_address, sizeof printer_address) == 0, host, failure);
}

static enum nss_status give_user(const char *name, uid_t number, struct passwd *user) {
    for (size_t i = 0; i < sizeof users / sizeof *users; i++) {
        if (name ? strcmp(name, users[i].pw_name) == 0 : number == users[i].pw_uid) {
            *user = users[i];
            return NSS_STATUS_SUCCESS;
        }
    }
    return NSS_STATUS_NOTFOUND;
}

enum nss_status _nss_mock_getpwnam_r(const char *name, struct passwd *user, char *buffer, size_t size, int *error) {
    return give_user(name, 0, user);
}

enum nss_status _nss_mock_getpwuid_r(uid_t number, struct passwd *user, char *buffer, size_t size, int *error) {
    return give_user(NULL, number, user);
}
