package dev.ackord.cli.doctor;

import org.jspecify.annotations.Nullable;

/**
 * Where something is set: a line of a file, a part of a cluster, or both a line and a scope.
 *
 * @param scope such as "topic orders", "service kafka-1" or "profile prod"
 */
record Place(
        @Nullable String file,
        @Nullable Integer line,
        @Nullable String scope) {

    static Place inCluster(String scope) {
        return new Place(null, null, scope);
    }

    Place within(String scope) {
        return new Place(file, line, scope);
    }

    @Override
    public String toString() {
        if (file == null) {
            return String.valueOf(scope);
        }
        return file + (line == null ? "" : ":" + line) + (scope == null ? "" : " (" + scope + ")");
    }
}
