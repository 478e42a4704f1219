#include "lockscope/connections/ConfigFile.h"
#include "support/Scratch.h"
#include "support/Testing.h"

#include <QDir>
#include <QScopeGuard>

using namespace lockscope;
using namespace lockscope::connections;
using namespace lockscope::testing;

/// Which of an application's files and variables decide the server. A row's inputs are `name <- text` for a file, of
/// which the first is imported, `$NAME=value` for a variable, and `--profile`.
class TestImportSources : public QObject {
    Q_OBJECT

    static void addColumns()
    {
        QTest::addColumn<QStringList>("inputs");
        QTest::addColumn<QString>("expected");
    }

    static void row(const char* name, const QStringList& inputs, const char* expected)
    {
        QTest::newRow(name) << inputs << expected;
    }

    static Result<Imported> importRow()
    {
        QFETCH(const QStringList, inputs);
        const QTemporaryDir folder;
        QStringList paths;
        QString profile;
        QByteArrayList variables;
        const auto unset = qScopeGuard([&] {
            for (const auto& name : std::as_const(variables))
                qunsetenv(name.constData());
        });
        for (auto input : inputs) {
            if (input.startsWith("--")) {
                profile = input.sliced(2);
            } else if (input.startsWith('$')) {
                variables << input.section('=', 0, 0).sliced(1).toUtf8();
                qputenv(variables.back().constData(), input.section('=', 1).toUtf8());
            } else {
                paths << folder.filePath(input.section(" <- ", 0, 0));
                QFileInfo(paths.back()).dir().mkpath(".");
                putFile(paths.back(), input.replace("~", "spring.data.redis.").section(" <- ", 1).toUtf8());
            }
        }
        return importConfig(paths.front(), profile);
    }

    static void checkServer()
    {
        QFETCH(const QString, expected);
        const auto imported = importRow();
        VERIFY_OK(imported);
        QCOMPARE(imported->server.urlWithPassword(), expected);
    }

private Q_SLOTS:
    // `~` is short for `spring.data.redis.`
    void agreesWithSpring_data()
    {
        addColumns();
        const QString main = "application.yml <- ~host: a\n";
        const auto* b = "redis://b:6379";
        const QString starter =
            "application.yml <- spring.redis.redisson.file: classpath:r-${spring.profiles.active}.yml\n";
        row("profile in a file name",
            {starter + "spring.profiles.active: dev", "r-dev.yml <- singleServerConfig.address: a:1",
             "r-prod.yml <- singleServerConfig.address: b:6379", "--prod", "$SPRING_PROFILES_ACTIVE=dev"},
            b);
        row("nested name", {"application.yml <- ~host: ${hosts.${tier}:x}\ntier: p\nhosts.p: b"}, b);
        row("Redisson's file sees only the environment",
            {"application.yml <- h: a\nspring.redis.redisson.file: classpath:r.yml",
             "r.yml <- singleServerConfig.address: ${h:-b}"},
            b);
        row("own active profile", {main + "spring.profiles.active: dev", "application-dev.yml <- ~host: b"}, b);
        row("default profile", {main + "spring.profiles.default: dev", "application-dev.yml <- ~host: b"}, b);
        row("profile from the environment", {main, "application-dev.yml <- ~host: b", "$SPRING_PROFILES_ACTIVE=dev"},
            b);
        row("nested groups",
            {main + "spring.profiles.group: {prod: infra, infra: [cache, prod]}", "application-cache.yml <- ~host: b",
             "--prod"},
            b);
        row("group in brackets",
            {"application.properties <- spring.profiles.group[prod]=cache", "application-cache.yml <- ~host: b",
             "--prod"},
            b);
        row("included group", {main + "spring.profiles: {include: x, group.x: y}", "application-y.yml <- ~host: b"}, b);
        row("an include ends the default", {main + "spring.profiles.include: x", "application-default.yml <- ~port: 1"},
            "redis://a:6379");
        row("active over included",
            {main + "spring.profiles.include: x", "application-x.yml <- ~host: x", "application-p.yml <- ~host: b",
             "--p"},
            b);
        row("sibling properties", {main, "application.properties <- ~host=b"}, b);
        row("config folder", {main, "config/application.yaml <- ~host: b"}, b);
        row("named in the config folder", {"config/application.yml <- ~port: 1", main}, "redis://a:1");
        row("the project's config folder", {"src/main/resources/" + main, "config/application.yml <- ~host: b"}, b);
        row("a profile's file is named", {"application-prod.yml <- ~port: 1", main}, "redis://a:1");
        row("import",
            {main + "spring.config.import: classpath:x/r.yml", "x/r.yml <- spring.config.import: s.properties",
             "x/s.properties <- ~host=b"},
            b);
        row("import of a profile",
            {main + "spring.config.import: r.yml", "r.yml <- ~host: r", "r-p.yml <- ~host: b", "--p"}, b);
        row("an import's profile over the main one's",
            {main + "spring.config.import: r.yml", "r.yml <- ~host: r", "r-p.yml <- ~host: b",
             "application-p.yml <- ~host: p", "--p"},
            b);
        row("but not a nested import's",
            {main + "spring.config.import: r.yml", "r.yml <- spring.config.import: s.yml", "s.yml <- ~host: s",
             "s-p.yml <- ~host: s", "application-p.yml <- ~host: b", "--p"},
            b);
        row("import cycle",
            {main + "spring.config.import: r.yml", "r.yml <- ~host: b\nspring.config.import: application.yml"}, b);
        row("import with a hint",
            {"application.yml <- ~host: ${IMPORT_H}\nspring.config.import: optional:file:.env[.properties]",
             ".env <- IMPORT_H=b"},
            b);
        row("platform",
            {main + "---\nspring.config.activate.on-cloud-platform: kubernetes\n~host: b",
             "$SPRING_MAIN_CLOUD_PLATFORM=kubernetes"},
            b);
        row("no platform",
            {main + "---\nspring.config.activate.on-cloud-platform: heroku\n~host: b",
             "$SPRING_MAIN_CLOUD_PLATFORM=none"},
            "redis://a:6379");
        row("variable", {main, "$SPRING_DATA_REDIS_HOST=b"}, b);
        row("list of variables",
            {main, "$SPRING_DATA_REDIS_CLUSTER_NODES_0=b:1", "$SPRING_DATA_REDIS_CLUSTER_NODES_1=c:2"},
            "redis://b:1,c:2");
        row("JSON",
            {main, "$SPRING_DATA_REDIS_HOST=c", R"($SPRING_APPLICATION_JSON={"spring.data":{"redis":{"host":"b"}}})"},
            b);
        row("masterreplica", {main + "~database: 2\n~masterreplica.nodes: [b:1, c:2]"}, "redis://b:1,c:2");
        row("url and its database", {main + "~url: redis://b:1/2\n~database: 2\n~password: unused"}, "redis://b:1/2");
    }
    void agreesWithSpring() { checkServer(); }

    void agreesWithOthers_data()
    {
        addColumns();
        const QString quarkus = "application.properties <- quarkus.redis.hosts=redis://a:1\n";
        const QString micronaut = "application.yml <- micronaut.application.name: shop\n";
        const auto* b = "redis://b:1";
        row("Quarkus", {quarkus + "quarkus.redis.password=p\nquarkus.redis.tls.enabled=true"},
            "rediss://default:p@a:1");
        row("Quarkus runs as prod", {quarkus + "%prod.quarkus.redis.hosts=redis://b:1\n%dev.quarkus.redis.hosts=c:1"},
            b);
        row("Quarkus's profile", {quarkus + "%dev,test.quarkus.redis.hosts=redis://b:1", "--test"}, b);
        row("Quarkus's profile file",
            {quarkus, "application-qa.properties <- quarkus.redis.hosts=redis://b:1", "$QUARKUS_PROFILE=qa"}, b);
        row("Quarkus only in a profile",
            {"application.properties <- a=b", "application-prod.properties <- quarkus.redis.hosts=redis://b:1"}, b);
        row("Quarkus prefers YAML", {quarkus, "application.yaml <- '%prod': {quarkus.redis.hosts: 'redis://b:1'}"}, b);
        row("Quarkus's .env", {quarkus + "%prod.quarkus.redis.hosts=c:1", ".env <- QUARKUS_REDIS_HOSTS=redis://b:1"},
            b);
        row("Quarkus's profile variable", {quarkus, "$_PROD_QUARKUS_REDIS_HOSTS=redis://b:1"}, b);
        row("Quarkus's sentinel", {quarkus, "$QUARKUS_REDIS_CLIENT_TYPE=sentinel"}, "redis+sentinel://a:1/mymaster");
        row("Redisson in Quarkus",
            {quarkus + "quarkus.redisson.single-server-config.password=null",
             "$QUARKUS_REDISSON_SINGLE_SERVER_CONFIG_ADDRESS=redis://b:1"},
            b);
        row("Redisson's file in Quarkus", {quarkus, "redisson.yaml <- singleServerConfig.address: redis://b:1"}, b);
        row("Micronaut", {micronaut + "redis.uri: ${IMPORT_UNSET:`redis://b:1`}"}, b);
        row("Micronaut's environment",
            {micronaut + "redis.uri: redis://a:1", "application-k8s.yml <- redis.uri: redis://b:1",
             "$MICRONAUT_ENVIRONMENTS=k8s"},
            b);
        row("Redisson in Micronaut", {micronaut + "redisson.single-server-config.address: redis://b:1"}, b);
        row(".env with a colon", {".env <- REDIS_HOST=b\nREDIS_PORT: 1"}, b);
        row("Laravel", {".env <- REDIS_HOST=b # here\nREDIS_PORT=1\nREDIS_PASSWORD=null"}, b);
        row("quotes",
            {"prod.env <- K=\"x\nREDIS_DB=4\n\"\nexport H=b\nREDIS_URL=\"redis://${H}:1\"\nREDIS_PASSWORD='${p}'"},
            "redis://default:%24%7Bp%7D@b:1");
        row("Spring's variables", {".env.prod <- SPRING_DATA_REDIS_HOST=b\nSPRING_DATA_REDIS_PORT=1"}, b);
        row("Unix socket", {"r.yml <- singleServerConfig.address: redis+uds:///run/r.sock"}, "unix:///run/r.sock");
        row("default natMapper",
            {"r.yml <- clusterServersConfig:\n  nodeAddresses: b:1\n  natMapper: !<org.redisson.api.DefaultNatMapper> "
             "{}"},
            b);
    }
    void agreesWithOthers() { checkServer(); }

    void refusesWhatItCannotFollow_data()
    {
        addColumns();
        const QString main = "application.yml <- ~host: a\n";
        row("platform", {main + "---\nspring.config.activate.on-cloud-platform: kubernetes\n~host: b"},
            "SPRING_MAIN_CLOUD_PLATFORM");
        row("url beside database", {main + "~url: redis://:hunter2@b:1\n~database: 2"}, "3.5");
        row("Boot 2's url", {"application.yml <- spring.redis.url: redis://b:1/2"}, "3.5");
        row("include in a profile", {main, "application-p.yml <- spring.profiles.include: x", "--p"},
            "application-p.yml");
        row("profile from the build", {main + "spring.profiles.active: @env@"}, "--spring-profile");
        row("only a profile has a server", {"application.yml <- a: b\n---\nspring.profiles: p\n~host: b"},
            "--spring-profile");
        row("config server", {main + "spring.config.import: optional:configserver:http://u:hunter2@c"},
            "configserver:");
        row("bootstrap", {main, "bootstrap.yml <- spring.cloud.config.uri: http://u:hunter2@c"}, "bootstrap.yml");
        row("bootstrap is named", {"bootstrap.yml <- ~host: b", main}, "Name that file");
        row("no profile for a file name",
            {"application.yml <- spring.redis.redisson.file: r-${spring.profiles.active}.yml"}, "--spring-profile");
        row("missing import", {main + "spring.config.import: gone.yml"}, "gone.yml");
        row("other location", {main, "$SPRING_CONFIG_LOCATION=/x/"}, "SPRING_CONFIG_LOCATION");
        row("bad variable", {main, "$SPRING_DATA_REDIS_PORT=hunter2"}, "SPRING_DATA_REDIS_PORT");
        row("empty host", {"application.yml <- ~host: ${IMPORT_UNSET:}"}, "host's name");
        row("keys that the starter ignores",
            {main + "~redisson.file: r.yml", "r.yml <- singleServerConfig.address: b:1"}, "does not read");
        row("natMapper",
            {"r.yml <- clusterServersConfig:\n  nodeAddresses: b:1\n  natMapper: !<com.example.Mapper> {}"}, "--map");
        row("natMap without a port", {"r.yml <- clusterServersConfig: {nodeAddresses: 'b:1', natMap: {a: b}}"},
            "host:port");
        row("natMapper without a map",
            {"r.yml <- clusterServersConfig:\n  nodeAddresses: b:1\n  natMapper: !<org.redisson.api.HostNatMapper> {}"},
            "no entries");
        row("Quarkus's locations", {"application.properties <- quarkus.redis.hosts=a:1\nquarkus.config.locations=x"},
            "quarkus.config.locations");
        row("Micronaut's formats", {"application.yml <- redis.uri: a:1", "application.properties <- redis.uri=b:1"},
            "another format");
        row("URL beside a host", {".env <- REDIS_URL=redis://:hunter2@a:1\nREDIS_HOST=b"}, "REDIS_URL");
        row("local .env", {".env <- REDIS_HOST=a", ".env.local <- REDIS_HOST=b"}, ".env.local");
        row(".env with no host", {".env <- REDIS_PASSWORD=hunter2"}, "names no Redis");
    }
    void refusesWhatItCannotFollow()
    {
        QFETCH(const QString, expected);
        const auto message = errorOf(importRow());
        QVERIFY2(message.contains(expected) && !message.contains("hunter2"), qPrintable(message));
    }

    void saysWhatItUsed_data()
    {
        addColumns();
        const QString main = "application.yml <- ~host: a\n";
        row("files and profiles",
            {main + "spring.profiles.active: dev", "application-dev.yml <- ~port: 1",
             "application-prod.yml <- ~port: 2"},
            "Imported a:1 from application.yml, application-dev.yml. Profile: dev. Other profiles: prod.");
        row("Redisson's file", {main + "spring.redis.redisson.file: r.yml", "r.yml <- singleServerConfig.address: b:1"},
            "from application.yml, r.yml.");
        row("variables", {main, "$SPRING_DATA_REDIS_PASSWORD=hunter2"},
            "From the environment: SPRING_DATA_REDIS_PASSWORD.");
        row("no host", {"application.yml <- ~password: a${hunter2:b}"}, "default is used: localhost");
        row("a placeholder's default", {"application.yml <- ~host: ${IMPORT_UNSET:localhost}"},
            "default is used: IMPORT_UNSET");
        const QString cluster = "r.yml <- clusterServersConfig:\n  nodeAddresses: b:1\n  ";
        row("HostNatMapper",
            {cluster + "natMapper: !<org.redisson.api.HostNatMapper> {hostsMap: {redis-0.svc: '${NODE}'}}",
             "$NODE=edge"},
            "Mapped addresses: redis-0.svc=edge.");
        row("HostPortNatMapper",
            {cluster
             + "natMapper: !<org.redisson.config.HostPortNatMapper>\n    hostsPortMap:\n"
               "      '10.0.0.1:6379': 'edge:7001'\n      '10.0.0.2:6379': 'edge:7002'"},
            "10.0.0.1:6379=edge:7001, 10.0.0.2:6379=edge:7002.");
        row("natMap", {cluster + "natMap: {'a:1': 'b:2'}"}, "Mapped addresses: a:1=b:2.");
        row("optional import", {main + "spring.config.import: optional:gone.yml"}, "“gone.yml” was not found");
    }
    void saysWhatItUsed()
    {
        QFETCH(const QString, expected);
        const auto imported = importRow();
        VERIFY_OK(imported);
        const QString said = imported->summary() + ' ' + imported->advice().join(' ');
        QVERIFY2(said.contains(expected) && !said.contains("hunter2"), qPrintable(said));
    }
};

LOCKSCOPE_TEST(TestImportSources)
#include "TestImportSources.moc"
