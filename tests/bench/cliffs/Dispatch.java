// A dispatch loop over a switch of 100 cases.
public class Dispatch {
    static int step(int op, int x) {
        switch (op) {
            case 0: return x * 3 + 0; case 1: return x * 5 + 1; case 2: return x * 7 + 2; case 3: return x * 9 + 3;
            case 4: return x * 11 + 4; case 5: return x * 13 + 5; case 6: return x * 15 + 6; case 7: return x * 17 + 7;
            case 8: return x * 19 + 8; case 9: return x * 21 + 9; case 10: return x * 23 + 10; case 11: return x * 25 + 11;
            case 12: return x * 27 + 12; case 13: return x * 29 + 13; case 14: return x * 31 + 14; case 15: return x * 33 + 15;
            case 16: return x * 35 + 16; case 17: return x * 37 + 17; case 18: return x * 39 + 18; case 19: return x * 41 + 19;
            case 20: return x * 43 + 20; case 21: return x * 45 + 21; case 22: return x * 47 + 22; case 23: return x * 49 + 23;
            case 24: return x * 51 + 24; case 25: return x * 53 + 25; case 26: return x * 55 + 26; case 27: return x * 57 + 27;
            case 28: return x * 59 + 28; case 29: return x * 61 + 29; case 30: return x * 63 + 30; case 31: return x * 65 + 31;
            case 32: return x * 67 + 32; case 33: return x * 69 + 33; case 34: return x * 71 + 34; case 35: return x * 73 + 35;
            case 36: return x * 75 + 36; case 37: return x * 77 + 37; case 38: return x * 79 + 38; case 39: return x * 81 + 39;
            case 40: return x * 83 + 40; case 41: return x * 85 + 41; case 42: return x * 87 + 42; case 43: return x * 89 + 43;
            case 44: return x * 91 + 44; case 45: return x * 93 + 45; case 46: return x * 95 + 46; case 47: return x * 97 + 47;
            case 48: return x * 99 + 48; case 49: return x * 101 + 49; case 50: return x * 103 + 50; case 51: return x * 105 + 51;
            case 52: return x * 107 + 52; case 53: return x * 109 + 53; case 54: return x * 111 + 54; case 55: return x * 113 + 55;
            case 56: return x * 115 + 56; case 57: return x * 117 + 57; case 58: return x * 119 + 58; case 59: return x * 121 + 59;
            case 60: return x * 123 + 60; case 61: return x * 125 + 61; case 62: return x * 127 + 62; case 63: return x * 129 + 63;
            case 64: return x * 131 + 64; case 65: return x * 133 + 65; case 66: return x * 135 + 66; case 67: return x * 137 + 67;
            case 68: return x * 139 + 68; case 69: return x * 141 + 69; case 70: return x * 143 + 70; case 71: return x * 145 + 71;
            case 72: return x * 147 + 72; case 73: return x * 149 + 73; case 74: return x * 151 + 74; case 75: return x * 153 + 75;
            case 76: return x * 155 + 76; case 77: return x * 157 + 77; case 78: return x * 159 + 78; case 79: return x * 161 + 79;
            case 80: return x * 163 + 80; case 81: return x * 165 + 81; case 82: return x * 167 + 82; case 83: return x * 169 + 83;
            case 84: return x * 171 + 84; case 85: return x * 173 + 85; case 86: return x * 175 + 86; case 87: return x * 177 + 87;
            case 88: return x * 179 + 88; case 89: return x * 181 + 89; case 90: return x * 183 + 90; case 91: return x * 185 + 91;
            case 92: return x * 187 + 92; case 93: return x * 189 + 93; case 94: return x * 191 + 94; case 95: return x * 193 + 95;
            case 96: return x * 195 + 96; case 97: return x * 197 + 97; case 98: return x * 199 + 98; case 99: return x * 201 + 99;
            default: return x;
        }
    }

    public static void main(String[] args) {
        int steps = args.length > 0 ? Integer.parseInt(args[0]) : 500000;
        int kinds = args.length > 1 ? Integer.parseInt(args[1]) : 100;
        int x = 1, seed = 1;
        for (int i = 0; i < steps; i++) {
            seed = seed * 1103515245 + 12345;
            x = step((seed >>> 8) % kinds, x);
        }
        System.out.println(x);
    }
}
