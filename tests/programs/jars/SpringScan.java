//! jar: spring3-core.jar from libspring-core-java
//! jar: spring3-beans.jar from libspring-beans-java
//! jar: spring3-context.jar from libspring-context-java
//! jar: spring3-aop.jar from libspring-aop-java
//! jar: spring3-expression.jar from libspring-expression-java
//! jar: commons-logging.jar from libcommons-logging-java
//! vm: -Dorg.apache.commons.logging.Log=org.apache.commons.logging.impl.NoOpLog

import java.util.Arrays;
import java.util.function.Supplier;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Spring matches resources by patterns, and reads class files to find components that nothing names. */
public class SpringScan {
    public static void main(String[] args) throws Exception {
        for (String pattern : new String[] {"classpath*:shop/**/*.*", "classpath*:org/springframework/stereotype/*.class"}) {
            Resource[] found = new PathMatchingResourcePatternResolver().getResources(pattern);
            System.out.println(Arrays.stream(found).map(Resource::getFilename).sorted().toList());
        }
        try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext("shop")) {
            System.out.println(context.getBean("till", Supplier.class).get());
        }
    }
}
