//! jar: antlr4.jar from antlr4
//! jar: antlr4-runtime.jar from libantlr4-runtime-java
//! jar: antlr3-runtime.jar from libantlr3-runtime-java
//! jar: stringtemplate4.jar from libstringtemplate4-java

import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.tool.Grammar;

/** Interprets a grammar, so it needs no generated sources. */
public class Antlr {
    static final String GRAMMAR = """
        grammar Rule;
        alarm: 'when' expression EOF;
        expression: expression '*' expression | expression '+' expression | expression '>' expression | NAME | NUMBER;
        NAME: [a-z]+;
        NUMBER: [0-9]+;
        SPACE: ' ' -> skip;
        """;

    public static void main(String[] args) throws Exception {
        Grammar grammar = new Grammar(GRAMMAR);
        var lexer = grammar.createLexerInterpreter(CharStreams.fromString("when inlet + 2 * outlet > 40"));
        var parser = grammar.createParserInterpreter(new CommonTokenStream(lexer));
        System.out.println(parser.parse(grammar.getRule("alarm").index).toStringTree(parser));
    }
}
