package dev.ackord.schema;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.regex.Pattern;

/** Places in a record, written as JSONPath. */
final class Paths {
    static final String ROOT = "$";
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_-]+");

    private Paths() {}

    static String field(String parent, String name) {
        return PLAIN_NAME.matcher(name).matches() ? parent + "." + name : parent + "[" + TextNode.valueOf(name) + "]";
    }

    static String anyItem(String parent) {
        return parent + "[*]";
    }

    static String anyKey(String parent) {
        return parent + ".*";
    }
}
