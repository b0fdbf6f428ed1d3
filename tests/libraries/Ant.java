//! jar: ant.jar from ant
//! jar: ant-launcher.jar from ant

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.tools.ant.Project;
import org.apache.tools.ant.ProjectHelper;

public class Ant {
    static final String BUILD = """
        <project default="package">
          <property name="site" value="7"/>
          <target name="configure">
            <echo file="in/site.conf">site=@SITE@</echo>
            <copy todir="out"><fileset dir="in" includes="*.conf"/><filterset><filter token="SITE" value="${site}"/></filterset></copy>
          </target>
          <target name="package" depends="configure">
            <zip destfile="site.zip" basedir="out"/>
            <unzip src="site.zip" dest="again"/>
            <loadfile property="text" srcfile="again/site.conf"/>
            <checksum property="sum" file="again/site.conf" algorithm="SHA-256"/>
          </target>
        </project>
        """;

    public static void main(String[] args) throws Exception {
        Project project = new Project();
        project.init();
        ProjectHelper.configureProject(project, Files.writeString(Path.of("build.xml"), BUILD).toFile());
        project.executeTarget(project.getDefaultTarget());
        System.out.println(project.replaceProperties("${text} ${sum}"));
    }
}
