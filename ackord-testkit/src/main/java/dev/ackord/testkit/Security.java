package dev.ackord.testkit;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.ResourcePattern;

/** The users, their rights, and the matching settings for both ends of the client listener. */
final class Security {
    private static final String PLAIN_LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    private final Optional<Certificate> tls;
    private final boolean authorizer;
    private final String adminPassword = UUID.randomUUID().toString();
    private final String userPassword = UUID.randomUUID().toString();

    Security(boolean tls, boolean authorizer, Path folder) {
        this.tls = tls ? Optional.of(new Certificate(folder)) : Optional.empty();
        this.authorizer = authorizer;
    }

    String protocol() {
        if (tls.isPresent()) {
            return "SASL_SSL";
        }
        return authorizer ? "SASL_PLAINTEXT" : "PLAINTEXT";
    }

    Map<String, String> nodeSettings() {
        Map<String, String> settings = new HashMap<>();
        if (needsLogin()) {
            settings.put("listener.name.client.sasl.enabled.mechanisms", "PLAIN");
            settings.put(
                    "listener.name.client.plain.sasl.jaas.config",
                    PLAIN_LOGIN + "user_admin=\"" + adminPassword + "\" user_user=\"" + userPassword + "\";");
        }
        tls.map(Certificate::brokerSettings).ifPresent(settings::putAll);
        if (authorizer) {
            settings.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
            // Replication and the test kit's own clients use listeners without a login.
            settings.put("super.users", "User:admin;User:ANONYMOUS");
        }
        return settings;
    }

    Map<String, Object> adminSettings() {
        return needsLogin() ? login("admin", adminPassword) : new HashMap<>();
    }

    Map<String, Object> userSettings() {
        if (!authorizer) {
            throw new IllegalStateException("Only a cluster built with authorizer() has an unprivileged user");
        }
        return login("user", userPassword);
    }

    static void allowUser(Admin admin, ResourcePattern resource, AclOperation... operations) {
        for (AclOperation operation : operations) {
            var acl = new AclBinding(
                    resource, new AccessControlEntry("User:user", "*", operation, AclPermissionType.ALLOW));
            Wait.forResult("a new ACL", admin.createAcls(List.of(acl)).all());
            Wait.until(
                    "a broker to learn of " + acl,
                    () -> !Wait.forResult(
                                    "the ACLs",
                                    admin.describeAcls(acl.toFilter()).values())
                            .isEmpty());
        }
    }

    private boolean needsLogin() {
        return tls.isPresent() || authorizer;
    }

    private Map<String, Object> login(String user, String password) {
        Map<String, Object> settings = new HashMap<>();
        settings.put("security.protocol", protocol());
        settings.put("sasl.mechanism", "PLAIN");
        settings.put("sasl.jaas.config", PLAIN_LOGIN + "username=\"" + user + "\" password=\"" + password + "\";");
        tls.map(Certificate::clientSettings).ifPresent(settings::putAll);
        return settings;
    }
}
