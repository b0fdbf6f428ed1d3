//! stats default eager: jit.speculation_exits < 6000

/** Switches that no one table can hold, with keys in their gaps and beyond their ends. */
public class LargeSwitches {
    static int packed(int key) {
        switch (key) {
            case -10: return 1639; case -9: return 1676; case -8: return 1713; case -7: return 1750;
            case -6: return 1787; case -5: return 1824; case -4: return 1861; case -3: return 1898;
            case -2: return 1935; case -1: return 1972; case 0: return 1000; case 1: return 1037;
            case 2: return 1074; case 3: return 1111; case 4: return 1148; case 5: return 1185;
            case 6: return 1222; case 8: return 1296; case 9: return 1333; case 10: return 1370;
            case 11: return 1407; case 12: return 1444; case 13: return 1481; case 14: return 1518;
            case 15: return 1555; case 16: return 1592; case 17: return 1629; case 18: return 1666;
            case 19: return 1703; case 20: return 1740; case 21: return 1777; case 22: return 1814;
            case 23: return 1851; case 24: return 1888; case 25: return 1925; case 26: return 1962;
            case 27: return 1999; case 28: return 1027; case 29: return 1064; case 30: return 1101;
            case 31: return 1138; case 32: return 1175; case 33: return 1212; case 34: return 1249;
            case 35: return 1286; case 37: return 1360; case 38: return 1397; case 39: return 1434;
            case 40: return 1471; case 41: return 1508; case 42: return 1545; case 43: return 1582;
            case 44: return 1619; case 45: return 1656; case 46: return 1693; case 47: return 1730;
            case 48: return 1767; case 49: return 1804; case 50: return 1841; case 51: return 1878;
            case 52: return 1915; case 53: return 1952; case 54: return 1989; case 55: return 1017;
            case 56: return 1054; case 57: return 1091; case 58: return 1128; case 59: return 1165;
            case 60: return 1202; case 61: return 1239; case 62: return 1276; case 63: return 1313;
            case 64: return 1350; case 66: return 1424; case 67: return 1461; case 68: return 1498;
            case 69: return 1535; case 70: return 1572; case 71: return 1609; case 72: return 1646;
            case 73: return 1683; case 74: return 1720; case 75: return 1757; case 76: return 1794;
            case 77: return 1831; case 78: return 1868; case 79: return 1905; case 80: return 1942;
            case 81: return 1979; case 82: return 1007; case 83: return 1044; case 84: return 1081;
            case 85: return 1118; case 86: return 1155; case 87: return 1192; case 88: return 1229;
            case 89: return 1266; case 90: return 1303; case 91: return 1340; case 92: return 1377;
            case 93: return 1414; case 95: return 1488; case 96: return 1525; case 97: return 1562;
            case 98: return 1599; case 99: return 1636; case 100: return 1673; case 101: return 1710;
            case 102: return 1747; case 103: return 1784; case 104: return 1821; case 105: return 1858;
            case 106: return 1895; case 107: return 1932; case 108: return 1969; case 109: return 2006;
            case 110: return 1034; case 111: return 1071; case 112: return 1108; case 113: return 1145;
            case 114: return 1182; case 115: return 1219; case 116: return 1256; case 117: return 1293;
            case 118: return 1330; case 119: return 1367; case 120: return 1404; case 121: return 1441;
            case 122: return 1478; case 124: return 1552; case 125: return 1589; case 126: return 1626;
            case 127: return 1663; case 128: return 1700; case 129: return 1737; case 130: return 1774;
            case 131: return 1811; case 132: return 1848; case 133: return 1885; case 134: return 1922;
            case 135: return 1959; case 136: return 1996; case 137: return 1024; case 138: return 1061;
            case 139: return 1098; case 140: return 1135; case 141: return 1172; case 142: return 1209;
            case 143: return 1246; case 144: return 1283; case 145: return 1320; case 146: return 1357;
            case 147: return 1394; case 148: return 1431; case 149: return 1468; case 150: return 1505;
            case 151: return 1542; case 153: return 1616; case 154: return 1653; case 155: return 1690;
            case 156: return 1727; case 157: return 1764; case 158: return 1801; case 159: return 1838;
            case 160: return 1875; case 161: return 1912; case 162: return 1949; case 163: return 1986;
            case 164: return 1014; case 165: return 1051; case 166: return 1088; case 167: return 1125;
            case 168: return 1162; case 169: return 1199; case 170: return 1236; case 171: return 1273;
            case 172: return 1310; case 173: return 1347; case 174: return 1384; case 175: return 1421;
            case 176: return 1458; case 177: return 1495; case 178: return 1532; case 179: return 1569;
            case 180: return 1606; case 182: return 1680; case 183: return 1717; case 184: return 1754;
            case 185: return 1791; case 186: return 1828; case 187: return 1865; case 188: return 1902;
            case 189: return 1939; case 190: return 1976; case 191: return 1004; case 192: return 1041;
            case 193: return 1078; case 194: return 1115; case 195: return 1152; case 196: return 1189;
            case 197: return 1226; case 198: return 1263; case 199: return 1300; case 200: return 1337;
            case 201: return 1374; case 202: return 1411; case 203: return 1448; case 204: return 1485;
            case 205: return 1522; case 206: return 1559; case 207: return 1596; case 208: return 1633;
            case 209: return 1670; case 211: return 1744; case 212: return 1781; case 213: return 1818;
            case 214: return 1855; case 215: return 1892; case 216: return 1929; case 217: return 1966;
            case 218: return 2003; case 219: return 1031; case 220: return 1068; case 221: return 1105;
            case 222: return 1142; case 223: return 1179; case 224: return 1216; case 225: return 1253;
            case 226: return 1290; case 227: return 1327; case 228: return 1364; case 229: return 1401;
            case 230: return 1438; case 231: return 1475; case 232: return 1512; case 233: return 1549;
            case 234: return 1586; case 235: return 1623; case 236: return 1660; case 237: return 1697;
            case 238: return 1734; case 240: return 1808; case 241: return 1845; case 242: return 1882;
            case 243: return 1919; case 244: return 1956; case 245: return 1993; case 246: return 1021;
            case 247: return 1058; case 248: return 1095; case 249: return 1132; case 250: return 1169;
            case 251: return 1206; case 252: return 1243; case 253: return 1280; case 254: return 1317;
            case 255: return 1354; case 256: return 1391; case 257: return 1428; case 258: return 1465;
            case 259: return 1502; case 260: return 1539; case 261: return 1576; case 262: return 1613;
            case 263: return 1650; case 264: return 1687; case 265: return 1724; case 266: return 1761;
            case 267: return 1798; case 269: return 1872; case 270: return 1909; case 271: return 1946;
            case 272: return 1983; case 273: return 1011; case 274: return 1048; case 275: return 1085;
            case 276: return 1122; case 277: return 1159; case 278: return 1196; case 279: return 1233;
            case 280: return 1270; case 281: return 1307; case 282: return 1344; case 283: return 1381;
            case 284: return 1418; case 285: return 1455; case 286: return 1492; case 287: return 1529;
            case 288: return 1566; case 289: return 1603; case 290: return 1640; case 291: return 1677;
            case 292: return 1714; case 293: return 1751; case 294: return 1788; case 295: return 1825;
            case 296: return 1862; case 298: return 1936; case 299: return 1973; case 300: return 1001;
            case 301: return 1038; case 302: return 1075; case 303: return 1112; case 304: return 1149;
            case 305: return 1186; case 306: return 1223; case 307: return 1260; case 308: return 1297;
            case 309: return 1334; case 310: return 1371; case 311: return 1408; case 312: return 1445;
            case 313: return 1482; case 314: return 1519; case 315: return 1556; case 316: return 1593;
            case 317: return 1630; case 318: return 1667; case 319: return 1704; case 320: return 1741;
            case 321: return 1778; case 322: return 1815; case 323: return 1852; case 324: return 1889;
            case 325: return 1926; case 327: return 2000; case 328: return 1028; case 329: return 1065;
            case 330: return 1102; case 331: return 1139; case 332: return 1176; case 333: return 1213;
            case 334: return 1250; case 335: return 1287; case 336: return 1324; case 337: return 1361;
            case 338: return 1398; case 339: return 1435; case 340: return 1472; case 341: return 1509;
            case 342: return 1546; case 343: return 1583; case 344: return 1620; case 345: return 1657;
            case 346: return 1694; case 347: return 1731; case 348: return 1768; case 349: return 1805;
            case 350: return 1842; case 351: return 1879; case 352: return 1916; case 353: return 1953;
            case 354: return 1990; case 356: return 1055; case 357: return 1092; case 358: return 1129;
            case 359: return 1166; case 360: return 1203; case 361: return 1240; case 362: return 1277;
            case 363: return 1314; case 364: return 1351; case 365: return 1388; case 366: return 1425;
            case 367: return 1462; case 368: return 1499; case 369: return 1536; case 370: return 1573;
            case 371: return 1610; case 372: return 1647; case 373: return 1684; case 374: return 1721;
            case 375: return 1758; case 376: return 1795; case 377: return 1832; case 378: return 1869;
            case 379: return 1906; case 380: return 1943; case 381: return 1980; case 382: return 1008;
            case 383: return 1045; case 385: return 1119; case 386: return 1156; case 387: return 1193;
            case 388: return 1230; case 389: return 1267;
            default: return -key;
        }
    }

    /** It has dense clusters, at the ends of int too. */
    static int sparse(int key) {
        switch (key) {
            case -2147483648: return 100; case -2147483647: return 101; case -2147483646: return 102; case -2147483645: return 103;
            case -2000000000: return 104; case -100000: return 105; case -90027: return 106; case -80054: return 107;
            case -70081: return 108; case -60108: return 109; case -50135: return 110; case -40162: return 111;
            case -30189: return 112; case -20216: return 113; case -10243: return 114; case -270: return 115;
            case 9703: return 116; case 19676: return 117; case 29649: return 118; case 39622: return 119;
            case 49595: return 120; case 59568: return 121; case 69541: return 122; case 79514: return 123;
            case 89487: return 124; case 200000: return 12; case 200003: return 13; case 200006: return 13;
            case 200009: return 14; case 200012: return 14; case 200015: return 15; case 200018: return 15;
            case 200021: return 16; case 200024: return 133; case 200027: return 134; case 200030: return 135;
            case 200033: return 136; case 200036: return 137; case 200039: return 138; case 200042: return 139;
            case 200045: return 140; case 200048: return 141; case 200051: return 142; case 200054: return 143;
            case 200057: return 144; case 1048576: return 145; case 2097152: return 146; case 4194304: return 147;
            case 8388608: return 148; case 16777216: return 149; case 33554432: return 150; case 67108864: return 151;
            case 134217728: return 152; case 268435456: return 153; case 536870912: return 154; case 1073741824: return 155;
            case 2147483644: return 156; case 2147483645: return 157; case 2147483646: return 158; case 2147483647: return 159;
            default: return -1;
        }
    }

    static int nearSparseKey(int seed) {
        int choice = seed >>> 8 & 0xffff, miss = (seed >>> 24) % 3 - 1;
        switch (seed >>> 30) {
            case 0: return Integer.MIN_VALUE + choice % 12 - 6;
            case 1: return -100000 + choice % 20 * 9973 + miss;
            case 2: return 199990 + choice % 80;
            default: return (1 << 20 + choice % 11) + miss;
        }
    }

    public static void main(String[] args) {
        Digest digest = new Digest();
        int seed = 1;
        for (int i = 0; i < 20000; i++) {
            seed = seed * 1103515245 + 12345;
            digest.add(packed((seed >>> 8) % 440 - 30));
        }
        digest.print("packed");
        for (int i = 0; i < 20000; i++) {
            seed = seed * 1103515245 + 12345;
            digest.add(sparse(nearSparseKey(seed)));
        }
        digest.print("sparse");
    }
}
