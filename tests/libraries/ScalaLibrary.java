//! jar: scala-library.jar from scala-library

import scala.collection.JavaConversions;
import scala.collection.immutable.List;
import scala.collection.mutable.HashMap;
import scala.math.BigInt;
import scala.runtime.AbstractFunction1;
import scala.runtime.AbstractFunction2;

/** Calls the library from Java, so it needs no Scala compiler. */
public class ScalaLibrary {
    public static void main(String[] args) {
        List<Integer> readings = JavaConversions.asScalaBuffer(java.util.List.of(4, 9, 5, 12, 7)).toList();
        System.out.println(readings.reverse().mkString("<", ";", ">") + " " + readings.sliding(4).toList());
        System.out.println(readings.groupBy(new AbstractFunction1<Integer, Integer>() {
            public Integer apply(Integer reading) { return reading % 3; }
        }));
        System.out.println(readings.foldLeft(BigInt.apply(1), new AbstractFunction2<BigInt, Integer, BigInt>() {
            public BigInt apply(BigInt product, Integer reading) { return product.$times(BigInt.apply(reading).pow(9)); }
        }));
        HashMap<String, List<Integer>> sites = new HashMap<>();
        sites.put("north", readings.drop(3));
        System.out.println(sites.get("north") + " " + sites.get("south"));
    }
}
