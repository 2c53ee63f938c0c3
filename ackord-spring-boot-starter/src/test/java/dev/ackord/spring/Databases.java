package dev.ackord.spring;

import dev.ackord.testkit.KafkaCluster;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.springframework.context.annotation.Configuration;
import org.springframework.transaction.annotation.EnableTransactionManagement;

final class Databases {
    @Configuration(proxyBeanMethods = false)
    @EnableTransactionManagement(proxyTargetClass = true)
    static class Transactions {}

    private Databases() {}

    static DataSource inMemory() {
        JdbcDataSource dataSource = new JdbcDataSource();
        dataSource.setURL("jdbc:h2:mem:" + KafkaCluster.uniqueName("db") + ";DB_CLOSE_DELAY=-1");
        return dataSource;
    }
}
