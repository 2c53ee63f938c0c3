package dev.ackord.spring.internal;

import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.ProducerFactory;

/** Makes serializers and deserializers as Spring's factories and Kafka's clients would between them. */
public final class Codecs {
    private Codecs() {}

    @SuppressWarnings("unchecked")
    public static <T> Serializer<T> serializer(
            @Nullable Serializer<T> given, ProducerFactory<?, ?> factory, boolean isKey) {
        Map<String, Object> settings = factory.getConfigurationProperties();
        Serializer<T> serializer = given != null
                ? given
                : (Serializer<T>) instantiate(settings, isKey ? "key.serializer" : "value.serializer");
        if (given == null
                || !(factory instanceof DefaultKafkaProducerFactory<?, ?> standard)
                || standard.isConfigureSerializers()) {
            serializer.configure(settings, isKey);
        }
        return serializer;
    }

    @SuppressWarnings("unchecked")
    public static <T> Deserializer<T> deserializer(
            @Nullable Deserializer<T> given,
            ConsumerFactory<?, ?> factory,
            Map<String, Object> settings,
            boolean isKey) {
        Deserializer<T> deserializer = given != null
                ? given
                : (Deserializer<T>) instantiate(settings, isKey ? "key.deserializer" : "value.deserializer");
        if (given == null || SpringFields.configuresDeserializers(factory)) {
            deserializer.configure(settings, isKey);
        }
        return deserializer;
    }

    private static Object instantiate(Map<String, Object> settings, String name) {
        Object type = ConfigDef.parseType(name, settings.get(name), ConfigDef.Type.CLASS);
        if (type == null) {
            throw new IllegalStateException("The Kafka setting " + name + " is missing. Give it a class name.");
        }
        return BeanUtils.instantiateClass((Class<?>) type);
    }
}
