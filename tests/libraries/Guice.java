//! jar: guice-no-aop.jar from libguice-java
//! jar: guava.jar from libguava-java
//! jar: atinject-jsr330-api.jar from libatinject-jsr330-api-java
//! jar: aopalliance.jar from libaopalliance-java

import com.google.inject.*;
import com.google.inject.name.Named;
import com.google.inject.name.Names;
import java.util.List;

public class Guice {
    interface Sensor { double read(); }

    @Singleton
    static class Thermometer implements Sensor {
        @Inject @Named("offset") double offset;

        public double read() { return 20 + offset; }
    }

    static class Gateway {
        @Inject
        Gateway(Sensor sensor, Provider<Sensor> again, List<String> topics) {
            System.out.println(sensor.read() + " " + (sensor == again.get()) + " " + topics);
        }
    }

    static class Wiring extends AbstractModule {
        @Override
        protected void configure() {
            bind(Sensor.class).to(Thermometer.class);
            bindConstant().annotatedWith(Names.named("offset")).to("1.5");
        }

        @Provides
        List<String> topics() { return List.of("site/7"); }
    }

    public static void main(String[] args) {
        com.google.inject.Guice.createInjector(new Wiring()).getInstance(Gateway.class);
    }
}
