//! stats default: jit.aborted_traces == 0
//! ir: crowded has some jump

/** A loop that changes more registers than one trace can hold. */
public class CrowdedLoop {
    static void crowded(Digest digest, long n) {
        long a0 = n; long a1 = n; long a2 = n; long a3 = n; long a4 = n; long a5 = n; long a6 = n; long a7 = n;
        long a8 = n; long a9 = n; long a10 = n; long a11 = n; long a12 = n; long a13 = n; long a14 = n; long a15 = n;
        long a16 = n; long a17 = n; long a18 = n; long a19 = n; long a20 = n; long a21 = n; long a22 = n; long a23 = n;
        long a24 = n; long a25 = n; long a26 = n; long a27 = n; long a28 = n; long a29 = n; long a30 = n; long a31 = n;
        long a32 = n; long a33 = n; long a34 = n; long a35 = n; long a36 = n; long a37 = n; long a38 = n; long a39 = n;
        long a40 = n; long a41 = n; long a42 = n; long a43 = n; long a44 = n; long a45 = n; long a46 = n; long a47 = n;
        long a48 = n; long a49 = n; long a50 = n; long a51 = n; long a52 = n; long a53 = n; long a54 = n; long a55 = n;
        long a56 = n; long a57 = n; long a58 = n; long a59 = n; long a60 = n; long a61 = n; long a62 = n; long a63 = n;
        long a64 = n; long a65 = n; long a66 = n; long a67 = n; long a68 = n; long a69 = n; long a70 = n; long a71 = n;
        long a72 = n; long a73 = n; long a74 = n; long a75 = n; long a76 = n; long a77 = n; long a78 = n; long a79 = n;
        long a80 = n; long a81 = n; long a82 = n; long a83 = n; long a84 = n; long a85 = n; long a86 = n; long a87 = n;
        long a88 = n; long a89 = n; long a90 = n; long a91 = n; long a92 = n; long a93 = n; long a94 = n; long a95 = n;
        long a96 = n; long a97 = n; long a98 = n; long a99 = n; long a100 = n; long a101 = n; long a102 = n; long a103 = n;
        long a104 = n; long a105 = n; long a106 = n; long a107 = n; long a108 = n; long a109 = n; long a110 = n; long a111 = n;
        long a112 = n; long a113 = n; long a114 = n; long a115 = n; long a116 = n; long a117 = n; long a118 = n; long a119 = n;
        long a120 = n; long a121 = n; long a122 = n; long a123 = n; long a124 = n; long a125 = n; long a126 = n; long a127 = n;
        long a128 = n; long a129 = n; long a130 = n; long a131 = n; long a132 = n; long a133 = n; long a134 = n; long a135 = n;
        long a136 = n; long a137 = n; long a138 = n; long a139 = n;
        for (int i = 0; i < n; i++) {
            a0 += a139 ^ i; a1 += a0 ^ i; a2 += a1 ^ i; a3 += a2 ^ i; a4 += a3 ^ i; a5 += a4 ^ i;
            a6 += a5 ^ i; a7 += a6 ^ i; a8 += a7 ^ i; a9 += a8 ^ i; a10 += a9 ^ i; a11 += a10 ^ i;
            a12 += a11 ^ i; a13 += a12 ^ i; a14 += a13 ^ i; a15 += a14 ^ i; a16 += a15 ^ i; a17 += a16 ^ i;
            a18 += a17 ^ i; a19 += a18 ^ i; a20 += a19 ^ i; a21 += a20 ^ i; a22 += a21 ^ i; a23 += a22 ^ i;
            a24 += a23 ^ i; a25 += a24 ^ i; a26 += a25 ^ i; a27 += a26 ^ i; a28 += a27 ^ i; a29 += a28 ^ i;
            a30 += a29 ^ i; a31 += a30 ^ i; a32 += a31 ^ i; a33 += a32 ^ i; a34 += a33 ^ i; a35 += a34 ^ i;
            a36 += a35 ^ i; a37 += a36 ^ i; a38 += a37 ^ i; a39 += a38 ^ i; a40 += a39 ^ i; a41 += a40 ^ i;
            a42 += a41 ^ i; a43 += a42 ^ i; a44 += a43 ^ i; a45 += a44 ^ i; a46 += a45 ^ i; a47 += a46 ^ i;
            a48 += a47 ^ i; a49 += a48 ^ i; a50 += a49 ^ i; a51 += a50 ^ i; a52 += a51 ^ i; a53 += a52 ^ i;
            a54 += a53 ^ i; a55 += a54 ^ i; a56 += a55 ^ i; a57 += a56 ^ i; a58 += a57 ^ i; a59 += a58 ^ i;
            a60 += a59 ^ i; a61 += a60 ^ i; a62 += a61 ^ i; a63 += a62 ^ i; a64 += a63 ^ i; a65 += a64 ^ i;
            a66 += a65 ^ i; a67 += a66 ^ i; a68 += a67 ^ i; a69 += a68 ^ i; a70 += a69 ^ i; a71 += a70 ^ i;
            a72 += a71 ^ i; a73 += a72 ^ i; a74 += a73 ^ i; a75 += a74 ^ i; a76 += a75 ^ i; a77 += a76 ^ i;
            a78 += a77 ^ i; a79 += a78 ^ i; a80 += a79 ^ i; a81 += a80 ^ i; a82 += a81 ^ i; a83 += a82 ^ i;
            a84 += a83 ^ i; a85 += a84 ^ i; a86 += a85 ^ i; a87 += a86 ^ i; a88 += a87 ^ i; a89 += a88 ^ i;
            a90 += a89 ^ i; a91 += a90 ^ i; a92 += a91 ^ i; a93 += a92 ^ i; a94 += a93 ^ i; a95 += a94 ^ i;
            a96 += a95 ^ i; a97 += a96 ^ i; a98 += a97 ^ i; a99 += a98 ^ i; a100 += a99 ^ i; a101 += a100 ^ i;
            a102 += a101 ^ i; a103 += a102 ^ i; a104 += a103 ^ i; a105 += a104 ^ i; a106 += a105 ^ i; a107 += a106 ^ i;
            a108 += a107 ^ i; a109 += a108 ^ i; a110 += a109 ^ i; a111 += a110 ^ i; a112 += a111 ^ i; a113 += a112 ^ i;
            a114 += a113 ^ i; a115 += a114 ^ i; a116 += a115 ^ i; a117 += a116 ^ i; a118 += a117 ^ i; a119 += a118 ^ i;
            a120 += a119 ^ i; a121 += a120 ^ i; a122 += a121 ^ i; a123 += a122 ^ i; a124 += a123 ^ i; a125 += a124 ^ i;
            a126 += a125 ^ i; a127 += a126 ^ i; a128 += a127 ^ i; a129 += a128 ^ i; a130 += a129 ^ i; a131 += a130 ^ i;
            a132 += a131 ^ i; a133 += a132 ^ i; a134 += a133 ^ i; a135 += a134 ^ i; a136 += a135 ^ i; a137 += a136 ^ i;
            a138 += a137 ^ i; a139 += a138 ^ i;
            if (i % 5 == 0) digest.add(a139);
        }
    }

    public static void main(String[] args) {
        Digest digest = new Digest();
        crowded(digest, 1200);
        digest.print("crowded");
    }
}
