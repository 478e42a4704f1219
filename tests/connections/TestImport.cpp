#include "lockscope/connections/ConfigFile.h"
#include "support/Scratch.h"
#include "support/Testing.h"

#include <rapidcheck.h>

using namespace lockscope;
using namespace lockscope::connections;
using namespace lockscope::testing;

namespace {

const QByteArray threeProfiles = R"(spring:
  data.redis: {host: localhost, database: 2}
---
spring.config.activate.on-profile: staging
spring.data.redis.host: staging.internal
---
spring:
  profiles: "(prod | dr) & !staging"
  data.redis: {host: prod.internal, password: hunter2}
)";

QByteArray aliasBomb()
{
    QByteArray text = "a0: &a0 {x: 1}\n";
    for (int level = 1; level < 40; ++level)
        text += QString("a%1: &a%1 {l: *a%2, r: *a%2}\n").arg(level).arg(level - 1).toUtf8();
    return text;
}

} // namespace

class TestImport : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        qputenv("IMPORT_HOST", "from.env");
    }

    void readsTheServer_data()
    {
        QTest::addColumn<QString>("suffix");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("url");
        const auto row = [](const char* name, const char* suffix, const QByteArray& text, const char* url) {
            QTest::newRow(name) << suffix << text << url;
        };
        row("single", "yaml",
            "---\nsingleServerConfig:\n  address: redis://a:1\n  database: 3\n  password: null\n"
            "codec: !<org.redisson.codec.Kryo5Codec> {}\n",
            "redis://a:1/3");
        row("top-level login", "yaml", "username: u\npassword: p\nsingleServerConfig: {address: 'valkeys://a:1'}",
            "rediss://u:p@a:1");
        row("sentinel", "yaml",
            "sentinelServersConfig:\n  masterName: m\n  sentinelAddresses:\n  - redis://a:1\n"
            "  - redis://b:2\n  database: 1",
            "redis+sentinel://a:1,b:2/m/1");
        row("cluster", "yaml", "clusterServersConfig:\n  nodeAddresses: ['redis://a:1', 'redis://b:2']",
            "redis://a:1,b:2");
        row("replicated", "yaml", "replicatedServersConfig:\n  nodeAddresses: ['redis://a:1', 'redis://b:2']",
            "redis://a:1,b:2");
        row("master and slaves", "yaml",
            "masterSlaveServersConfig:\n  slaveAddresses: ['redis://b:2']\n"
            "  masterAddress: redis://a:1",
            "redis://a:1");
        row("Redisson's placeholders", "yaml",
            "singleServerConfig:\n  address: redis://${IMPORT_HOST}:${IMPORT_PORT:-7}", "redis://from.env:7");
        row("Boot 2", "yml", "server.port: 80\nspring:\n  redis:\n    host: a\n    password:\n    ssl: true",
            "rediss://a:6379");
        row("Boot 3, relaxed", "yml", "spring.data:\n  Redis.user-name: u\n  redis: {password: 007, ssl.enabled: yes}",
            "rediss://u:007@localhost:6379");
        row("Spring's placeholders", "yml",
            "app.port: 9\nspring.redis:\n  host: ${import.host:x}\n"
            "  port: ${IMPORT_PORT:${app.port}}\n  password: ${IMPORT_PASSWORD:}",
            "redis://from.env:9");
        row("unrelated trouble", "yml", "v: @project.version@\ndb: ${IMPORT_UNSET}\ndb: x\nspring.redis.host: a",
            "redis://a:6379");
        row("merged", "yml", "base: &base {host: a, port: 1}\nspring.redis:\n  <<: *base\n  port: 2", "redis://a:2");
        row("url wins", "yml", "spring.redis: {host: x, url: 'redis://u:p%40@a:1', database: 2}",
            "redis://u:p%40@a:1/2");
        row("inline Redisson", "yml",
            "h: a\nspring.redis:\n  host: x\n  redisson.config: |\n    singleServerConfig:\n"
            "      address: redis://${h}:1\n",
            "redis://a:1");
        row("profiles that agree", "yml", "spring.redis.host: a\n---\nspring.profiles: dev\nlog: debug",
            "redis://a:6379");
        row("properties", "properties",
            "\xef\xbb\xbf# caf\xe9\r\nspring.redis.host = a \r\nspring.redis.port: 1\r\n"
            "spring.redis.password=p\\u0040\\\r\n   \\\\#\r\n",
            "redis://default:p%40%5C%23@a:1");
        row("indexed nodes", "properties", "spring.redis.cluster.nodes[1]=b:2\nspring.redis.cluster.nodes[0]=a:1",
            "redis://a:1,b:2");
        row("Spring's sentinel", "properties",
            "spring.data.redis.sentinel.master=m\n"
            "spring.data.redis.sentinel.nodes=a:1, b:2",
            "redis+sentinel://a:1,b:2/m");
    }

    void readsTheServer()
    {
        QFETCH(QString, suffix);
        QFETCH(QByteArray, text);
        QFETCH(QString, url);
        const auto imported = importConfig(put("application." + suffix, text));
        VERIFY_OK(imported);
        QCOMPARE(imported->server.urlWithPassword(), url);
        QVERIFY(!imported->missingPassword);
    }

    void namesWhatIsWrong_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& text, const char* cause) {
            QTest::newRow(name) << text << cause;
        };
        row("no Redis", "server.port: 80", "names no Redis");
        row("empty", "", "names no Redis");
        row("unset", "\nspring.redis.host: ${IMPORT_UNSET}", "Line 2: spring.redis.host: ${IMPORT_UNSET}");
        row("circular", "a: ${a}\nspring.redis.host: ${a}", "refer to themselves");
        row("port", "spring.redis.port: 70000", "from 1 to 65535");
        row("host with a login", "spring.redis.host: u:hunter2@a", "host's name");
        row("bad address", "singleServerConfig.address: redis://:hunter2@a:x", "port");
        row("two blocks", "singleServerConfig.address: a:1\nclusterServersConfig.nodeAddresses: b:1", "both");
        row("two Boots", "spring.redis.host: a\nspring.data.redis.host: b", "disagree");
        row("twice", "spring.redis.host: a\nspring:\n  redis.host: b", "another value on line 1");
        row("half TLS", "clusterServersConfig.nodeAddresses: ['redis://a:1', 'rediss://b:1']", "TLS");
        row("no master", "sentinelServersConfig.sentinelAddresses: a:1", "masterName");
        row("no such file", "spring.redis.redisson.file: classpath:gone.yaml", "gone.yaml");
        row("syntax", "a: 1\nspring.redis.password: \"\\hunter2\"", "Line 2");
        row("profiles", threeProfiles, "default, staging, prod, dr");
        row("stray comma", ",", "not valid YAML");
        row("alias bomb", aliasBomb(), "expand too far");
        row("alias loop", "a: &a {<<: *a}", "too deeply");
        row("deep", QByteArray(100'000, '['), "not valid YAML");
        row("huge", QByteArray(2'000'000, '#'), "1 MiB");
    }

    void namesWhatIsWrong()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, cause);
        const auto message = errorOf(importConfig(put("application.yml", text)));
        QVERIFY2(message.contains(cause) && !message.contains("hunter2"), qPrintable(message));
    }

    void aProfileIsLaidOverTheRest()
    {
        const auto path = put("application.yml", threeProfiles);
        QCOMPARE(urlOf(path, "default"), "redis://localhost:6379/2");
        QCOMPARE(urlOf(path, "staging"), "redis://staging.internal:6379/2");
        QCOMPARE(urlOf(path, "dr"), "redis://default:hunter2@prod.internal:6379/2");
        QCOMPARE(urlOf(path, "staging,prod"), "redis://staging.internal:6379/2");
        QVERIFY(urlOf(path, "prd").contains("no profile “prd”"));
    }

    void aProfileMayHaveAFileOfItsOwn()
    {
        put("application-prod.properties", "spring.redis.redisson.file=classpath:redisson.yaml");
        put("redisson.yaml", "sentinelServersConfig: {sentinelAddresses: a:1, masterName: m, sentinelPassword: s}");
        const auto path = put("application.properties", "spring.redis.host=dev\n#---\n"
                                                        "spring.config.activate.on-profile=qa\nspring.redis.port=1");
        QCOMPARE(springProfilesOf(path), QStringList({"default", "qa", "prod"}));
        QCOMPARE(urlOf(path, "qa"), "redis://dev:1");
        QCOMPARE(urlOf(path, "prod"), "redis+sentinel://a:1/m");
        QCOMPARE(importConfig(path, "prod")->server.sentinel->password, "s");
    }

    void aPasswordThatCannotBeKnownIsNotGuessed()
    {
        for (const QByteArray value : {"${IMPORT_UNSET}", "a${hunter2}b", "ENC(hunter2)", "!hunter2"}) {
            const auto imported = importConfig(put("application.yml", "spring.redis.password: " + value));
            VERIFY_OK(imported);
            QVERIFY(imported->server.password.isEmpty());
            QVERIFY(!imported->missingPassword.value().message.contains("hunter2"));
        }
    }

    void javaStoresAreExplainedUntilReplaced()
    {
        auto imported =
            importConfig(put("r.yaml", "sslTruststore: file:a.jks\nsingleServerConfig.address: rediss://a:1"));
        VERIFY_OK(imported);
        QVERIFY(imported->advice().join(' ').contains("keytool"));
        imported->server.tls->caFile = "ca.pem";
        QCOMPARE(imported->advice(), QStringList());
    }

    void damageNeverShowsThePassword()
    {
        QVERIFY(rc::check([this] {
            auto text = threeProfiles;
            for (int edits = *rc::gen::inRange(1, 6); edits > 0; --edits) {
                const auto place = *rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, text.size()));
                text.insert(place, *rc::gen::elementOf(std::string(",:[]{}&*!|>'\"%@\t\n -$\\")));
            }
            RC_ASSERT(!errorOf(importConfig(put("application.yml", text), "prod")).contains("hunter2"));
        }));
    }

private:
    QString put(const QString& name, const QByteArray& text) { return putFile(m_folder->filePath(name), text); }

    static QString urlOf(const QString& path, const QString& profile)
    {
        const auto imported = importConfig(path, profile);
        return imported ? imported->server.urlWithPassword() : imported.error().message;
    }

    std::unique_ptr<QTemporaryDir> m_folder;
};

LOCKSCOPE_TEST(TestImport)
#include "TestImport.moc"
