//! A service whose standard streams are a socket, as inetd and systemd start it.

use std::io::{Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::os::fd::OwnedFd;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::process::{CommandExt, HANG_LIMIT};

const REQUEST: &[u8] = b"?";

pub fn serves_each_kind(vm: &dyn Fn() -> Command, service: &Path) -> Result<()> {
    let serve = |socket: OwnedFd| {
        let mut command = vm();
        command.arg(service).stdin(socket.try_clone()?).stdout(socket);
        let status = command.status_within(HANG_LIMIT)?;
        ensure!(
            status.is_some_and(|status| status.success()),
            "the service's status is {status:?}"
        );
        Ok(())
    };
    let hosts = [IpAddr::from(Ipv4Addr::LOCALHOST), Ipv6Addr::LOCALHOST.into()];
    // A container may lack IPv6.
    for host in hosts.into_iter().filter(|&it| it.is_ipv4() || UdpSocket::bind((it, 0)).is_ok()) {
        for kind in ["connected", "listening"] {
            let listener = TcpListener::bind((host, 0))?;
            let mut client = TcpStream::connect(listener.local_addr()?)?;
            let ends = [client.peer_addr()?, client.local_addr()?].map(as_java_prints);
            client.write_all(REQUEST)?;
            serve(if kind == "listening" { listener.into() } else { listener.accept()?.0.into() })?;
            check_answer(client, kind, ends)?;
        }
        let (socket, client) = (UdpSocket::bind((host, 0))?, UdpSocket::bind((host, 0))?);
        let ends = [socket.local_addr()?, client.local_addr()?].map(as_java_prints);
        client.send_to(REQUEST, socket.local_addr()?)?;
        serve(socket.into())?;
        client.set_read_timeout(Some(HANG_LIMIT))?;
        let mut answer = [0; 200];
        let length = client.recv(&mut answer)?;
        check_answer(&answer[..length], "datagram", ends)?;
    }
    for kind in ["connected", "listening"] {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("socket");
        let listener = UnixListener::bind(&path)?;
        let mut client = UnixStream::connect(&path)?;
        client.write_all(REQUEST)?;
        serve(if kind == "listening" { listener.into() } else { listener.accept()?.0.into() })?;
        check_answer(client, kind, [path.display().to_string(), String::new()])?;
    }
    Ok(())
}

fn as_java_prints(address: SocketAddr) -> String {
    format!("/{address}").replace("::1", "0:0:0:0:0:0:0:1")
}

fn check_answer(answer: impl Read, kind: &str, [local, peer]: [String; 2]) -> Result<()> {
    let (answer, expected) = (std::io::read_to_string(answer)?, format!("{kind} ? {local} {peer}"));
    ensure!(answer == expected, "it answered {answer:?}, and not {expected:?}");
    Ok(())
}
