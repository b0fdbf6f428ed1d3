//! The VM in surroundings that a test program cannot make for itself.

mod inherited;
mod old_kernel;
mod private_host;
mod terminal;

use anyhow::Result;

use super::{Options, Tally};
use crate::arch::Arch;
use crate::program::Packer;
use crate::setup::{self, Need};
use crate::{cargo, paths};
use old_kernel::OldKernel;
use private_host::PrivateHost;

pub fn run(options: &Options, tally: &Tally) -> Result<()> {
    let jdk = setup::prepare(&options.arches, [Need::new("/sbin/ip", "iproute2")])?;
    let packer = Packer::build(options.build)?;
    let pack = |name| packer.pack_source(&jdk, &paths::project("tests/probes").join(name));
    let (service, prompter) = (pack("Service.java")?, pack("Prompter.java")?);
    let old_kernel = OldKernel::prepare(&jdk, &packer)?;
    let neighbours = PrivateHost::prepare(&jdk, &packer, "Neighbours.java")?;
    let multicast = PrivateHost::prepare(&jdk, &packer, "Multicast.java")?;
    if neighbours.is_none() {
        tally.note_shortfall("the tests on a private host: user namespaces are refused".into());
    }
    for &arch in &options.arches {
        let binary = cargo::vm(arch, options.build)?;
        let vm = || cargo::launch(&binary, arch.usual_cpu());
        let mut results = vec![
            ("inherited sockets".to_owned(), inherited::serves_each_kind(&vm, &service)),
            ("terminal".to_owned(), terminal::hides_a_password(vm(), &prompter)),
            ("Linux 3.2".to_owned(), old_kernel.runs_programs(&vm)),
        ];
        results.extend(neighbours.iter().map(|probe| ("neighbours".to_owned(), probe.check(&vm))));
        // QEMU does not pass on the options of multicast.
        let multicast = multicast.iter().filter(|_| arch == Arch::Host);
        results.extend(multicast.map(|probe| ("multicast".to_owned(), probe.check(&vm))));
        tally.record_group(&format!("fulmar suits its surroundings on {arch}"), results);
    }
    Ok(())
}
