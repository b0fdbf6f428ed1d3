//! Users, groups and hosts, from all the sources that `/etc/nsswitch.conf` names.
//!
//! A static VM reads the files and asks DNS by itself. It cannot load the board's other services,
//! such as mDNS, LDAP or systemd's, since they are built for the board's C library. So for what it
//! has not found, it runs the board's `getent` on those.

use std::fs;

use crate::children;

const BUILT_IN_SERVICES: [&str; 2] = ["files", "dns"];

// The columns that the entries of users and of groups share.
const NAME: usize = 0;
pub const NUMBER: usize = 2;

/// A column of the entry in `passwd` or `group` that has `key` in another.
pub fn account(database: &str, key_column: usize, key: &str, column: usize) -> Option<String> {
    let search = |text: String| Some(find_entry(&text, key_column, key)?.get(column)?.to_string());
    search(read_text(&format!("/etc/{database}")))
        .or_else(|| search(ask_other_services(database, database, key)?))
}

fn find_entry<'a>(text: &'a str, key_column: usize, key: &str) -> Option<Vec<&'a str>> {
    let mut entries = text.lines().map(|line| line.trim_start().split(':').collect::<Vec<_>>());
    entries.find(|entry| {
        // A sign marks an instruction to the `compat` service.
        !entry[NAME].starts_with(['#', '+', '-'])
            && entry.get(NUMBER).is_some_and(|number| number.parse::<u32>().is_ok())
            && entry.get(key_column) == Some(&key)
    })
}

/// What `getent QUERY KEY` prints, if the database has services that the VM lacks.
pub(crate) fn ask_other_services(database: &str, query: &str, key: &str) -> Option<String> {
    let services = other_services(&read_text("/etc/nsswitch.conf"), database);
    if services.is_empty() || key.contains('\0') {
        return None;
    }
    let choice = format!("--service={database}:{services}");
    let arguments = [choice.as_str(), "--", query, key].map(str::as_bytes);
    let output = children::output_of(c"/usr/bin/getent", &arguments)?;
    Some(String::from_utf8_lossy(&output).into_owned())
}

/// Separated by spaces, and without the actions in brackets.
fn other_services(configuration: &str, database: &str) -> String {
    let mut lines =
        configuration.lines().filter_map(|line| line.split('#').next()?.split_once(':'));
    let list = lines.find(|(name, _)| name.trim() == database).map_or("", |(_, list)| list);
    let words = list.split(['[', ']']).step_by(2).flat_map(str::split_ascii_whitespace);
    words.filter(|word| !BUILT_IN_SERVICES.contains(word)).collect::<Vec<_>>().join(" ")
}

/// A file that cannot be read counts as empty.
fn read_text(path: &str) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_well_formed_entries_are_found() {
        let text = "#old:x:7:7\n\n+::7::\nbroken:x:seven\n pi:x:7:8::/home/pi:/bin/sh\n";
        assert_eq!(find_entry(text, NUMBER, "7").unwrap()[NAME], "pi");
        assert_eq!(find_entry(text, NAME, "pi").unwrap()[NUMBER], "7");
        assert_eq!(find_entry(text, NAME, "broken"), None);
        assert_eq!(find_entry(text, NAME, ""), None);
    }

    #[test]
    fn other_services_leave_out_actions_and_comments() {
        let text =
            "#hosts: nis\npasswd:files\nhosts:\tfiles mdns4 [ NOTFOUND=return ] dns wins # nis";
        assert_eq!(other_services(text, "hosts"), "mdns4 wins");
        assert_eq!(other_services(text, "passwd"), "");
        assert_eq!(other_services(text, "group"), "");
    }
}
