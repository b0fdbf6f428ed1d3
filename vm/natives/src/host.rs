//! Facts about the machine and the process.

use std::env;

use fulmar_os::{clocks, name_services};
use fulmar_runtime::native_call::Native;
use fulmar_runtime::{Context, natives};

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/os/Host;" {
        "architecture()Ljava/lang/String;" => |_| if cfg!(target_arch = "x86_64") { "amd64" } else { env::consts::ARCH },
        "kernelRelease()Ljava/lang/String;" => |_| rustix::system::uname().release().to_string_lossy().into_owned(),
        leaf "addressSize()I" => |_| size_of::<usize>() as u32,
        leaf "pageSize()I" => |_| fulmar_memory::page_size(),
        "workingDirectory()Ljava/lang/String;" => working_directory,
        "account(I)Ljava/lang/String;" => own_account,
        "timeZone()Ljava/lang/String;" => |cx: &mut Context<'_>| cx.blocking(clocks::time_zone),
        "zoneOffset()I" => |cx: &mut Context<'_>| cx.blocking(clocks::zone_offset),
        leaf "threadCpuNanos()J" => |_| clocks::thread_cpu_nanos(),
        leaf "wallClockNanos()J" => |_| clocks::wall_clock_nanos(),
    }
    "Lfulmar/os/Accounts;" {
        "find(Ljava/lang/String;ILjava/lang/String;I)Ljava/lang/String;" => find_account,
    }
    "Ljava/lang/System;" {
        leaf "nanoTime()J" => |_| clocks::monotonic_nanos(),
    }
    "Ljava/lang/Runtime;" {
        "availableProcessors()I" => |_| std::thread::available_parallelism().map_or(1, |count| count.get() as u32),
    }
};

fn working_directory(_: &mut Context<'_>) -> String {
    env::current_dir().map_or("/".to_owned(), |path| path.to_string_lossy().into_owned())
}

fn own_account(cx: &mut Context<'_>, column: u32) -> String {
    let user = rustix::process::getuid().as_raw().to_string();
    let find = || name_services::account("passwd", name_services::NUMBER, &user, column as usize);
    cx.blocking(find).unwrap_or_else(|| "?".to_owned())
}

fn find_account(
    cx: &mut Context<'_>,
    database: String,
    key_column: u32,
    key: String,
    column: u32,
) -> Option<String> {
    cx.blocking(|| name_services::account(&database, key_column as usize, &key, column as usize))
}
