function* countdown(n) { while (n > 0) yield n--; }
for (let n of countdown(arguments[0] - 4)) print(n);
print([3, 1, 2].sort().map(x => x * 1.1).join(), (0.1 + 0.2).toFixed(20), (255).toString(16), 2 ** 70);
print(JSON.stringify(JSON.parse('{"a": [1, null, "caf\\u00e9"]}'), null, 1));
print('2024-02-29'.replace(/(\d+)-(\d+)-(\d+)/, '$3.$2.$1'), 'Straße'.toUpperCase(), encodeURIComponent('ü €'));
print(new Date(Date.UTC(2024, 1, 29, 12)).toISOString(), new Date(0).getDay(), new Map([[1, 'one']]).get(1));
try { null.field; } catch (error) { print(error.name, error.message, error.lineNumber); }
try { eval('1 +* 2'); } catch (error) { print(error); }

var list = new java.util.ArrayList();
['pear', 'fig', 'apple'].forEach(word => list.add(word));
java.util.Collections.sort(list, (a, b) => a.length - b.length);
print(list, list.size(), java.lang.Math.max(1, 2), java.lang.Integer.toHexString(-1));
java.lang.System.out.println(new java.lang.StringBuilder('live').reverse());
var thread = new java.lang.Thread(() => print('in a thread'));
thread.start();
thread.join();
try { list.get(9); } catch (error) { print(error.javaException); }
quit(3);
