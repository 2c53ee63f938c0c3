package dev.ackord.cli.doctor;

import java.io.StringReader;
import java.util.IdentityHashMap;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Spring's loader puts no limit on aliases, so this measures what a file expands to before the loader sees it. */
final class YamlLimits {
    private static final long MAX_VALUES = 100_000;
    private static final long MAX_CHARACTERS = 20_000_000;

    /** The values below a node, and the length of their flattened names and text. */
    private record Size(long values, long characters) {
        static final Size NONE = new Size(0, 0);
        static final Size ENDLESS = new Size(MAX_VALUES + 1, 0);

        Size plus(Size child, long nameLength) {
            Size sum = new Size(values + child.values, characters + child.characters + nameLength * child.values);
            if (sum.values > MAX_VALUES || sum.characters > MAX_CHARACTERS) {
                throw new YAMLException(
                        "It expands past the limit of 100,000 values or 20 million characters, with its aliases");
            }
            return sum;
        }
    }

    private final IdentityHashMap<Node, Size> sizes = new IdentityHashMap<>();

    private YamlLimits() {}

    /** Throws a {@link YAMLException} if the text is malformed, nested more than 50 levels deep, or expands too far. */
    static void check(String text) {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        YamlLimits limits = new YamlLimits();
        Size total = Size.NONE;
        for (Node document : new Yaml(options).composeAll(new StringReader(text))) {
            total = total.plus(limits.measure(document), 0);
        }
    }

    private Size measure(Node node) {
        if (node instanceof ScalarNode scalar) {
            return new Size(1, scalar.getValue().length());
        }
        // An alias to a node that is still being measured makes it contain itself.
        Size known = sizes.putIfAbsent(node, Size.ENDLESS);
        if (known != null) {
            return known;
        }
        Size size = new Size(1, 0);
        if (node instanceof SequenceNode sequence) {
            for (Node item : sequence.getValue()) {
                size = size.plus(measure(item), "[0]".length());
            }
        } else if (node instanceof MappingNode mapping) {
            for (NodeTuple entry : mapping.getValue()) {
                Size key = measure(entry.getKeyNode());
                size = size.plus(measure(entry.getValueNode()), key.values() + key.characters());
            }
        }
        sizes.put(node, size);
        return size;
    }
}
