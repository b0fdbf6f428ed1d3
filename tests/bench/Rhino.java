//! jar: rhino.jar from librhino-java

import org.mozilla.javascript.Context;

/** Rhino's interpreter runs a script with objects, closures, arrays and strings. */
public class Rhino {
    static final String SCRIPT = """
        function Stock(name) { this.name = name; this.count = 0; this.moves = []; }
        Stock.prototype.move = function (n) { this.count += n; if (this.moves.push(n) > 8) this.moves.shift(); };
        function generator(seed) { return function (n) { seed = seed * 16807 % 2147483647; return seed % n; }; }
        function fibonacci(n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
        function primes(limit) {
            var composite = [], found = 0;
            for (var i = 2; i < limit; i++) composite[i - 2] = false;
            for (i = 2; i < limit; i++) {
                if (composite[i - 2]) continue;
                found++;
                for (var j = i * i; j < limit; j += i) composite[j - 2] = true;
            }
            return found;
        }
        function warehouse(random) {
            var stocks = {};
            for (var i = 0; i < 1500; i++) {
                var name = 'item' + random(60);
                (stocks[name] || (stocks[name] = new Stock(name))).move(random(21) - 10);
            }
            return Object.keys(stocks)
                .map(function (name) { return stocks[name]; })
                .sort(function (a, b) { return b.count - a.count || (a.name < b.name ? -1 : 1); })
                .slice(0, 2)
                .map(function (stock) { return stock.name.replace(/[a-z]+/, '#') + '=' + stock.count; })
                .join();
        }
        var random = generator(42), results = [];
        for (var round = 0; round < 12; round++) results.push(warehouse(random), fibonacci(17) + primes(4000 + round));
        results.join(' ');
        """;

    public static void main(String[] args) {
        try (Context context = Context.enter()) {
            context.setOptimizationLevel(-1);
            System.out.println(context.evaluateString(context.initSafeStandardObjects(), SCRIPT, "script", 1, null));
        }
    }
}
