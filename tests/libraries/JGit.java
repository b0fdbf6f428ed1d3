//! jar: org.eclipse.jgit.jar from libjgit-java
//! jar: javaewah.jar from libjavaewah-java
//! jar: jsch.jar from libjsch-java
//! jar: slf4j-api.jar from libslf4j-java
//! jar: slf4j-nop.jar from libslf4j-java
//! vm: -Duser.home=.
//! env: GIT_CONFIG_NOSYSTEM=1

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.lib.PersonIdent;

public class JGit {
    public static void main(String[] args) throws Exception {
        PersonIdent author = new PersonIdent("device", "device@example.org", 1_700_000_000_000L, 0);
        Path file = Path.of("settings", "network.conf");
        try (Git git = Git.init().setDirectory(new File("settings")).call()) {
            for (String text : new String[] {"dhcp = yes\n", "dhcp = no\nmtu = 1400\n"}) {
                Files.writeString(file, text);
                git.add().addFilepattern(".").call();
                git.commit().setAuthor(author).setCommitter(author).setMessage("Set the network up").call();
            }
            git.log().call().forEach(commit -> System.out.println(commit.name()));
            Files.writeString(file, "mtu = 1400\n");
            System.out.println(git.status().call().getModified());
            git.diff().setOutputStream(System.out).call();
        }
    }
}
