/** A package-private method is overridden only from its own package, or through a wider one. */
public class Packages {
    static class Stranger extends shop.Till { String count() { return "Stranger"; } }
    static class Heir extends shop.Till.Open { @Override public String count() { return "Heir" + audit(); } }

    public static void main(String[] args) {
        shop.Till[] tills = {new shop.Till(), new Stranger(), new shop.Till.Open(), new Heir()};
        for (shop.Till till : tills) System.out.println(till.report());
        System.out.println(new Stranger().count());
        Digest digest = new Digest();
        for (int i = 0; i < 1200; i++) digest.add(tills[i & 3].report());
        digest.print("hot");
    }
}
