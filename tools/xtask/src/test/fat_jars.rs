//! A program that is nested in a fat jar or a war prints what it does on a flat class path.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::paths;
use crate::process::CommandExt;
use crate::program::Packer;
use crate::setup::Jdk;

/// The archive's name, the folder of its class path, its manifest, and the flags of `jar`.
const FORMS: [(&str, &str, &str, &str); 2] = [
    ("boot.jar", "BOOT-INF", "Main-Class: absent.Launcher\nStart-Class: Nested\n", "c0fm"),
    ("web.war", "WEB-INF", "", "cfm"),
];

pub struct Packed {
    files: Vec<PathBuf>,
    expected: String,
}

impl Packed {
    pub fn in_folder(jdk: &Jdk, packer: &Packer, folder: &Path) -> Result<Self> {
        let write = |name: &str, text: &str| -> Result<()> {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            Ok(fs::write(path, text)?)
        };
        let run = |mut command: Command, arguments: &str| {
            command.args(arguments.split(' ')).current_dir(folder).read()
        };
        write("home/classes/greeting.txt", "from the classes")?;
        write("plugin/greeting.txt", "from the jar")?;
        write("plugin/META-INF/services/java.lang.Runnable", "Nested$Plugin")?;
        let mut javac = jdk.javac();
        javac.arg(paths::project("tests/probes/Nested.java"));
        run(javac, "-d home/classes")?;
        let plugin = "Nested$Plugin.class";
        fs::rename(folder.join("home/classes").join(plugin), folder.join("plugin").join(plugin))?;
        fs::create_dir(folder.join("home/lib"))?;
        run(jdk.jar(), "cf home/lib/plugin.jar -C plugin .")?;
        let expected = run(jdk.java(), "-cp home/classes:home/lib/plugin.jar Nested")?;

        let mut files = Vec::new();
        for (archive, home, manifest, flags) in FORMS {
            write("manifest", manifest)?;
            fs::rename(folder.join("home"), folder.join(home))?;
            run(jdk.jar(), &format!("{flags} {archive} manifest {home}"))?;
            fs::rename(folder.join(home), folder.join("home"))?;
            run(Command::new(&packer.binary), &format!("--output {archive}.dex {archive}"))?;
            files.push(folder.join(format!("{archive}.dex")));
        }
        Ok(Self { files, expected })
    }

    pub fn run(&self, vm: impl Fn() -> Command) -> Vec<(String, Result<()>)> {
        let check = |file: &PathBuf| {
            let printed = vm().arg(file).read()?;
            ensure!(printed == self.expected, "it printed:\n{printed}");
            Ok(())
        };
        self.files.iter().map(|file| (file.display().to_string(), check(file))).collect()
    }
}
