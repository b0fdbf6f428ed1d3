package depot;

import plant.Pumps;

public class Stage extends Pumps.Pump implements Uprated, Rival {
    String local() { return "Stage"; }
    private String hidden() { return "Stage"; }
    private static String shared() { return "Stage"; }
}

interface Uprated extends Pumps.Rated { default String rated() { return "Uprated"; } }
interface Rival {}
