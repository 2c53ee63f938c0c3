package dev.ackord.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.keyword.RefValidator;
import com.networknt.schema.path.NodePath;
import com.networknt.schema.path.PathType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A parsed JSON Schema, with its local references resolved. Its subschemas are told apart by identity. */
final class JsonSchema implements EventSchema {
    /** How many subschemas may apply to one value. A few lines of references can multiply into billions. */
    private static final int MAX_EXPANSION = 10_000;

    private final JsonNode root;
    private final SpecificationVersion draft;
    private final Schema validator;
    private final IdentityHashMap<JsonNode, NodePath> places = new IdentityHashMap<>();
    private final IdentityHashMap<JsonNode, JsonNode> targets = new IdentityHashMap<>();
    private final IdentityHashMap<JsonNode, Schema> validators = new IdentityHashMap<>();
    private final List<String> remoteReferences = new ArrayList<>();
    private final Set<String> propertyNames = new HashSet<>();

    JsonSchema(JsonNode root) {
        this.root = root;
        if (!root.isBoolean() && !(root.isObject() && (root.isEmpty() || Keywords.anyIn(root)))) {
            throw new SchemaException(
                    root.path("schema").isTextual()
                            ? "a schema registry's answer; save the value of its \"schema\" field instead"
                            : "JSON, but neither an Avro schema nor a JSON Schema: it has no keyword such as \"type\"");
        }
        draft = draftOf(root);
        checkAgainstMetaSchema();
        index(root, new NodePath(PathType.JSON_POINTER));
        try {
            validator = registry(false).getSchema(root);
            validators.put(root, validator);
            explore(root, new IdentityHashMap<>());
        } catch (com.networknt.schema.SchemaException e) {
            throw new SchemaException(
                    "not a valid JSON Schema: " + String.valueOf(e.getMessage()).replaceAll("\\s+", " "), e);
        }
    }

    @Override
    public String format() {
        return "JSON Schema";
    }

    JsonNode root() {
        return root;
    }

    Schema validator() {
        return validator;
    }

    List<String> remoteReferences() {
        return remoteReferences;
    }

    boolean declares(String propertyName) {
        return propertyNames.contains(propertyName);
    }

    /** Up to draft 7, the keywords beside a {@code $ref} do not count. */
    boolean isBareReference(JsonNode node) {
        return node.has("$ref") && draft.getOrder() <= SpecificationVersion.DRAFT_7.getOrder();
    }

    /** What the node's {@code $ref} points to, or null if it has none or points into another document. */
    @Nullable
    JsonNode target(JsonNode node) {
        return targets.get(node);
    }

    /** Asks the real validator, which throws if the answer lies in another document. */
    boolean accepts(JsonNode node, JsonNode value) {
        return node.isBoolean()
                ? node.asBoolean()
                : validatorOf(node).validate(value).isEmpty();
    }

    private synchronized Schema validatorOf(JsonNode node) {
        return validators.computeIfAbsent(node, key -> validator.getSubSchema(places.get(key)));
    }

    private static SpecificationVersion draftOf(JsonNode root) {
        String declared = root.path("$schema").asText();
        // People vary the scheme and the trailing '#'. The validator would take such a variant for an address to fetch.
        String name = declared.replaceAll("^https?:|#$", "");
        if (root instanceof ObjectNode object) {
            object.remove("$schema");
        }
        if (name.isEmpty() || name.equals("//json-schema.org/schema")) {
            return SpecificationVersion.DRAFT_2020_12;
        }
        for (SpecificationVersion draft : SpecificationVersion.values()) {
            if (draft.getDialectId().replaceAll("^https?:|#$", "").equals(name)) {
                return draft;
            }
        }
        throw new SchemaException("\"$schema\" is " + declared + "; use draft 4, 6, 7, 2019-09 or 2020-12");
    }

    /** The meta-schemas come from the validator's own jar. A user's schema may load nothing at all. */
    private SchemaRegistry registry(boolean forMetaSchema) {
        SchemaRegistryConfig config = SchemaRegistryConfig.builder()
                .preloadSchema(false)
                .locale(Locale.ENGLISH)
                .formatAssertionsEnabled(forMetaSchema ? Boolean.FALSE : null)
                .build();
        return SchemaRegistry.withDefaultDialect(
                draft,
                registry -> registry.schemaRegistryConfig(config)
                        .schemaLoader(
                                loader -> loader.fetchRemoteResources(false).allow(address -> forMetaSchema)));
    }

    private void checkAgainstMetaSchema() {
        registry(true).getSchema(SchemaLocation.of(draft.getDialectId())).validate(root).stream()
                // Generators write "$id": "#/properties/name" whatever the draft, and validators let it pass.
                .filter(error -> !"$id".equals(error.getInstanceLocation().getName(-1)))
                .findFirst()
                .ifPresent(error -> {
                    throw new SchemaException("not a valid JSON Schema (" + draft.getDialectId() + ") at #"
                            + error.getInstanceLocation() + ": " + error.getMessage());
                });
    }

    private void index(JsonNode node, NodePath place) {
        if (node.isDouble() && Double.isInfinite(node.doubleValue())) {
            throw new SchemaException("the number at #" + place + " is out of range");
        }
        if (node.isArray()) {
            for (int i = 0; i < node.size(); i++) {
                index(node.get(i), place.append(i));
            }
        } else if (node.isObject()) {
            places.put(node, place);
            node.properties().forEach(entry -> index(entry.getValue(), place.append(entry.getKey())));
        }
    }

    /** Visits each subschema that can be reached, without recursion, since chains of references may be long. */
    private void explore(JsonNode start, IdentityHashMap<JsonNode, Integer> expansions) {
        List<JsonNode> reached = new ArrayList<>(List.of(start));
        for (int i = 0; i < reached.size(); i++) {
            expansion(reached.get(i), expansions, reached);
        }
    }

    /** Counts the subschemas that apply to the same value as this one, and adds those for its parts to {@code reached}. */
    private int expansion(JsonNode node, IdentityHashMap<JsonNode, Integer> known, List<JsonNode> reached) {
        if (!node.isObject()) {
            return 1;
        }
        Integer earlier = known.putIfAbsent(node, 0);
        if (earlier != null) {
            if (earlier == 0) {
                throw new SchemaException("the references at #" + places.get(node) + " go round in a circle");
            }
            return earlier;
        }
        node.path("properties").properties().stream().map(Map.Entry::getKey).forEach(propertyNames::add);
        node.path("required").forEach(name -> propertyNames.add(name.asText()));
        reached.addAll(Keywords.subschemasForParts(node));
        resolveReference(node);
        JsonNode target = target(node);
        int count = 1 + (target == null ? 0 : expansion(target, known, reached));
        for (JsonNode subschema : Keywords.subschemasForSameValue(node)) {
            count += expansion(subschema, known, reached);
            if (count > MAX_EXPANSION) {
                throw new SchemaException("the references at #" + places.get(node) + " expand to more than "
                        + MAX_EXPANSION + " subschemas for one value");
            }
        }
        known.put(node, count);
        return count;
    }

    private void resolveReference(JsonNode node) {
        if (!node.has("$ref")) {
            return;
        }
        String reference = node.get("$ref").asText();
        try {
            for (var keyword : validatorOf(node).getValidators()) {
                if (keyword instanceof RefValidator ref && ref.getSchemaRef().getSchema() != null) {
                    targets.put(node, ref.getSchemaRef().getSchema().getSchemaNode());
                }
            }
        } catch (com.networknt.schema.SchemaException unresolved) {
            // The loader refuses other documents; both cases are told apart below.
        }
        if (target(node) == null) {
            if (reference.startsWith("#")) {
                throw new SchemaException(
                        "\"$ref\": \"" + reference + "\" at #" + places.get(node) + " points to nothing");
            }
            remoteReferences.add(reference);
        }
    }
}
