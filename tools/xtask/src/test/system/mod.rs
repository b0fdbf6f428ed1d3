//! The VM in surroundings that a test program cannot make for itself.

mod inherited;
mod old_kernel;
mod private_host;
mod terminal;

use anyhow::Result;

use super::{Options, Tally};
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
    let private_host = PrivateHost::prepare(&jdk, &packer)?;
    if private_host.is_none() {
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
        results
            .extend(private_host.iter().map(|host| ("private host".to_owned(), host.check(&vm))));
        tally.record_group(&format!("fulmar suits its surroundings on {arch}"), results);
    }
    Ok(())
}
