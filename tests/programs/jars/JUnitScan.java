//! jar: junit-jupiter-api.jar from junit5
//! jar: junit-jupiter-engine.jar from junit5
//! jar: junit-platform-commons.jar from junit5
//! jar: junit-platform-engine.jar from junit5
//! jar: junit-platform-launcher.jar from junit5
//! jar: opentest4j.jar from libopentest4j-java
//! jar: apiguardian-api.jar from libapiguardian-java

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** JUnit 5 finds tests that nothing names, by their package and from a root of the class path. */
public class JUnitScan {
    static void discover(List<? extends DiscoverySelector> selectors) {
        TestPlan plan = LauncherFactory.create().discover(LauncherDiscoveryRequestBuilder.request().selectors(selectors).build());
        System.out.println(plan.getRoots().stream().flatMap(root -> plan.getDescendants(root).stream())
                .filter(TestIdentifier::isTest).map(TestIdentifier::getDisplayName).sorted().toList());
    }

    static URI root(Class<?> type) throws Exception {
        return type.getProtectionDomain().getCodeSource().getLocation().toURI();
    }

    static void show(List<Class<?>> classes) {
        System.out.println(classes.stream().map(Class::getName).sorted().toList());
    }

    public static void main(String[] args) throws Exception {
        discover(List.of(DiscoverySelectors.selectPackage("checks.deep")));
        discover(DiscoverySelectors.selectClasspathRoots(Set.of(Path.of(root(JUnitScan.class)))));
        show(ReflectionSupport.findAllClassesInPackage("org.opentest4j", type -> true, name -> true));
        show(ReflectionSupport.findAllClassesInClasspathRoot(root(org.apiguardian.api.API.class), type -> true, name -> true));
    }
}
