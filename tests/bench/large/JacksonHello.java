//! jar: jackson-databind.jar from libjackson2-databind-java
//! jar: jackson-core.jar from libjackson2-core-java
//! jar: jackson-annotations.jar from libjackson2-annotations-java

import com.fasterxml.jackson.databind.ObjectMapper;

/** The least that a program can do with Jackson. */
public class JacksonHello {
    public int x = 1;

    public static void main(String[] args) throws Exception {
        System.out.println(new ObjectMapper().writeValueAsString(new JacksonHello()));
    }
}
