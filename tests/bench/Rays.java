import java.util.List;

/** A ray tracer on immutable vectors: doubles, and many short-lived objects. */
public class Rays {
    record Vector(double x, double y, double z) {
        Vector plus(Vector o) { return new Vector(x + o.x, y + o.y, z + o.z); }
        Vector minus(Vector o) { return new Vector(x - o.x, y - o.y, z - o.z); }
        Vector times(double k) { return new Vector(x * k, y * k, z * k); }
        double dot(Vector o) { return x * o.x + y * o.y + z * o.z; }
        Vector unit() { return times(1 / Math.sqrt(dot(this))); }
    }

    record Ray(Vector origin, Vector direction) {
        Vector at(double distance) { return origin.plus(direction.times(distance)); }
    }

    interface Shape {
        /** Not positive if the ray misses. */
        double distance(Ray ray);
        Vector normal(Vector point);
        Vector colour(Vector point);
    }

    record Sphere(Vector centre, double radius, Vector paint) implements Shape {
        public double distance(Ray ray) {
            Vector offset = centre.minus(ray.origin());
            double along = offset.dot(ray.direction()), inside = radius * radius - offset.dot(offset) + along * along;
            return inside < 0 ? -1 : along - Math.sqrt(inside);
        }

        public Vector normal(Vector point) { return point.minus(centre).unit(); }
        public Vector colour(Vector point) { return paint; }
    }

    record Floor(Vector light, Vector dark) implements Shape {
        public double distance(Ray ray) {
            return ray.direction().y() < 0 ? -ray.origin().y() / ray.direction().y() : -1;
        }

        public Vector normal(Vector point) { return new Vector(0, 1, 0); }

        public Vector colour(Vector point) {
            return (int) (Math.floor(point.x()) + Math.floor(point.z())) % 2 == 0 ? light : dark;
        }
    }

    record Hit(Shape shape, double distance) {}

    record Scene(List<Shape> shapes, List<Vector> lamps) {
        Hit nearest(Ray ray) {
            Hit nearest = null;
            for (Shape shape : shapes) {
                double distance = shape.distance(ray);
                if (distance < 1e-6) continue;
                if (nearest == null || distance < nearest.distance()) nearest = new Hit(shape, distance);
            }
            return nearest;
        }

        Vector trace(Ray ray, int bounces) {
            Hit hit = nearest(ray);
            if (hit == null) return new Vector(0.3, 0.5, 0.9).times(1 - Math.abs(ray.direction().y()));
            Vector point = ray.at(hit.distance()), normal = hit.shape().normal(point);
            double brightness = 0.1;
            for (Vector lamp : lamps) {
                Vector toLamp = lamp.minus(point).unit();
                if (nearest(new Ray(point, toLamp)) == null) brightness += Math.max(0, normal.dot(toLamp)) / 2;
            }
            Vector colour = hit.shape().colour(point).times(brightness);
            if (bounces == 0) return colour;
            Vector reflected = ray.direction().minus(normal.times(2 * normal.dot(ray.direction())));
            return colour.times(0.7).plus(trace(new Ray(point, reflected), bounces - 1).times(0.3));
        }
    }

    public static void main(String[] args) {
        Shape[] shapes = new Shape[7];
        shapes[0] = new Floor(new Vector(1, 1, 1), new Vector(0.1, 0.1, 0.1));
        for (int i = 1; i < shapes.length; i++) {
            Vector centre = new Vector(i * 1.3 - 4.5, 0.5 + i % 3 * 0.4, 5 + i % 2 * 2);
            shapes[i] = new Sphere(centre, 0.5 + i % 3 * 0.4, new Vector(i / 7.0, 1 - i / 7.0, i % 2));
        }
        Scene scene = new Scene(List.of(shapes), List.of(new Vector(-5, 8, 0), new Vector(6, 6, 2)));
        int size = 480, hash = 0;
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                Vector direction = new Vector((double) column / size - 0.5, 0.35 - (double) row / size, 0.8).unit();
                Vector colour = scene.trace(new Ray(new Vector(0, 1.5, 0), direction), 3).times(255);
                hash = 31 * hash + ((int) colour.x() << 16 | (int) colour.y() << 8 | (int) colour.z());
            }
        }
        System.out.println(hash);
    }
}
