//! jar: snakeyaml.jar from libyaml-snake-java

import java.beans.*;
import java.util.*;
import org.yaml.snakeyaml.Yaml;

/** SnakeYAML binds beans through java.beans, the one part of java.desktop that the library has. */
public class SnakeYaml {
    public static class Port {
        public int number;
        public boolean open;
    }

    public static class Settings {
        final PropertyChangeSupport changes = new PropertyChangeSupport(this);
        private List<Port> ports;

        public List<Port> getPorts() { return ports; }
        public void setPorts(List<Port> ports) { changes.firePropertyChange("ports", this.ports, this.ports = ports); }
    }

    public static void main(String[] args) throws IntrospectionException {
        Yaml yaml = new Yaml();
        Map<String, Object> plain = yaml.load("a: &x [1, 2.5, 0x1f, ~, yes]\nb: *x\nc: !!binary AAEC\nd: 2024-02-29T12:00:00Z");
        System.out.println(yaml.dump(plain));
        Settings settings = yaml.loadAs("ports:\n- {number: 22, open: true}", Settings.class);
        System.out.println(yaml.dump(settings));
        settings.changes.addPropertyChangeListener(change -> System.out.println(change.getNewValue()));
        settings.setPorts(List.of());
        for (PropertyDescriptor property : Introspector.getBeanInfo(Settings.class).getPropertyDescriptors()) {
            System.out.println(property.getName() + " " + property.getWriteMethod());
        }
    }
}
