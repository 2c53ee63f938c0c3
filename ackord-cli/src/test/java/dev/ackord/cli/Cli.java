package dev.ackord.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.Stream;

/** Runs the command line inside the test's JVM. Any number of runs may overlap. */
public final class Cli {
    private Cli() {}

    public record Result(int status, String out, String err) {
        /** Standard output, which must be exactly one JSON document. */
        public JsonNode json() {
            try {
                return new ObjectMapper()
                        .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                        .readTree(out);
            } catch (JsonProcessingException e) {
                throw new AssertionError("Not one JSON document: " + this, e);
            }
        }
    }

    /** Each argument is given by its {@code toString()}, and a collection by its elements. */
    public static Result run(Object... arguments) {
        String[] words = Arrays.stream(arguments)
                .flatMap(argument -> argument instanceof Collection<?> many ? many.stream() : Stream.of(argument))
                .map(String::valueOf)
                .toArray(String[]::new);
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), words);
        return new Result(status, out.toString(), err.toString());
    }
}
