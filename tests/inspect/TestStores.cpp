#include "lockscope/inspect/history/AuditLog.h"
#include "lockscope/inspect/history/Database.h"
#include "lockscope/inspect/history/HistoryStore.h"
#include "lockscope/inspect/history/Nicknames.h"
#include "support/Scratch.h"
#include "support/StoredLocks.h"

#include <future>

namespace lockscope::testing {

using namespace inspect;

class TestStores : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    [[nodiscard]] QString path() const { return m_folder->filePath("data/file"); }

    static ObservedEvent eventOf(EventKind kind, const QByteArray& name, const QByteArray& owner = ada)
    {
        return {.timeMs = 1000, .kind = kind, .server = "a:1", .name = name, .owner = owner};
    }

private Q_SLOTS:
    void init() { m_folder.emplace(); }

    void findsEventsAsTheyWereStored()
    {
        const HistoryStore store(path());
        QCOMPARE(store.find({}).value().size(), 0);
        QVERIFY(!QFile::exists(path()));

        auto flag = eventOf(EventKind::Flagged, QByteArray("k\xff\0'; --", 7), ben);
        flag.id = 2;
        flag.timeMs = 5000;
        flag.heldFor = 3s;
        flag.verdict = Verdict::Abandoned;
        flag.detail = "late";
        VERIFY_OK(store.append({eventOf(EventKind::Acquired, "order:1"), flag, eventOf(EventKind::Gone, "order:2")}));

        const auto count = [&](const StoreQuery& query) { return store.find(query).value().size(); };
        QVERIFY(store.find({.name = flag.name}).value() == QList{flag});
        QCOMPARE(count({.search = Search("order:*")}), 2);
        QCOMPARE(count({.search = Search("by node id: " + QString::fromLatin1(ben.left(36)) + " thread-id: 1")}), 1);
        QCOMPARE(count({.server = "b:1"}), 0);
        QCOMPARE(count({.sinceMs = 2000}), 1);
        QCOMPARE(store.find({.beforeId = 3, .limit = 1}).value().first().id, 2);
    }

    void staysWithinItsSizeAndKeepsTroubleLongest()
    {
        constexpr qint64 size = 100'000;
        const HistoryStore store(path(), size);
        VERIFY_OK(store.append({eventOf(EventKind::Expired, "trouble")}));
        for (int batch = 0; batch < 15; ++batch)
            VERIFY_OK(store.append(QList<ObservedEvent>(20, eventOf(EventKind::Released, QByteArray(5000, 'x')))));
        QVERIFY(QFileInfo(path()).size() < size * 3 / 2);
        QCOMPARE(store.find({.name = "trouble"}).value().size(), 1);
        QCOMPARE(store.find({}).value().first().id, 301);

        const AuditLog log(path() + ".audit", size);
        for (int attempt = 0; attempt < 40; ++attempt)
            VERIFY_OK(
                log.append({{.time = QDateTime::currentDateTime(), .name = "job", .reason = QString(5000, u'x')}}));
        QVERIFY(QFileInfo(path() + ".audit").size() < size * 3 / 2);
        QCOMPARE(log.find({.search = Search("JOB")}).value().first().id, 40);
    }

    void rollsTheAuditLogOverAndLosesNothing()
    {
        const AuditLog log(path() + ".sqlite", 100'000);
        for (int attempt = 0; attempt < 80; ++attempt)
            VERIFY_OK(log.append({{.time = QDateTime::currentDateTime(), .reason = QString(5000, u'x')}}));
        QVERIFY(QFile::exists(path() + "-2.sqlite"));
        qint64 next = 80;
        for (auto page = log.find({.limit = 7}).value(); !page.isEmpty();
             page = log.find({.beforeId = page.last().id, .limit = 7}).value()) {
            for (const auto& entry : std::as_const(page))
                QCOMPARE(entry.id, next--);
        }
        QCOMPARE(next, 0);
    }

    void storesOnlyATagOfAGuessAndForItsOwnerAlone()
    {
        auto guess = eventOf(EventKind::Acquired, "lock:pin", "pin-4711");
        guess.isOfGuess = true;
        const HistoryStore store(path());
        VERIFY_OK(store.append({guess}));
        QVERIFY(QFile::setPermissions(path(), QFile::permissions(path()) | QFile::ReadOther));
        auto other = guess;
        other.owner = "pin-4712";
        VERIFY_OK(store.append({guess, other}));
        const auto stored = store.find({}).value();
        QCOMPARE(stored[1].owner, stored[2].owner);
        QCOMPARE_NE(stored[0].owner, stored[1].owner);

        VERIFY_OK(AuditLog(path() + ".audit")
                      .append({{.time = QDateTime::currentDateTime(),
                                .owner = "pin-4711",
                                .message = "Released pin-4711.",
                                .held = {{"pin-4711", "1"}},
                                .isOfGuess = true}}));
        for (const auto& file : {path(), path() + ".audit"}) {
            QVERIFY(!fileContents(file).contains("pin-471"));
            QVERIFY(!QFile::permissions(file).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        }
    }

    void takesTurnsWithOtherCopies()
    {
        const auto work = [this](int copy) {
            QString errors;
            for (int turn = 0; turn < 8; ++turn) {
                errors += errorOf(HistoryStore(path()).append({eventOf(EventKind::Gone, "job")}));
                errors += errorOf(NicknameFile(path() + ".json").set(QByteArray::number(copy * 100 + turn), "name"));
            }
            return errors;
        };
        auto other = std::async(std::launch::async, work, 1);
        QCOMPARE(work(2) + other.get(), "");
        QCOMPARE(HistoryStore(path()).find({}).value().size(), 16);
        QCOMPARE(NicknameFile(path() + ".json").load().value().size(), 16);
    }

    void storesOnceWhatTwoCopiesSee()
    {
        const HistoryStore store(path());
        const auto count = [&] { return store.find({}).value().size(); };
        const auto release = eventOf(EventKind::Released, "job");
        Deduplicator first(0);
        Deduplicator second(0);
        VERIFY_OK(store.append({release}, &first));
        VERIFY_OK(store.append({release}, &first));
        QCOMPARE(count(), 2);

        auto heard = eventOf(EventKind::Released, "job", {});
        heard.timeMs += 100;
        VERIFY_OK(store.append({eventOf(EventKind::Released, "other"), heard}, &second));
        QCOMPARE(count(), 3);
        VERIFY_OK(store.append({eventOf(EventKind::Released, "job", ben), release, release}, &second));
        QCOMPARE(count(), 5);
        VERIFY_OK(store.append({release}, &first));
        QCOMPARE(count(), 5);

        Deduplicator later(heard.timeMs);
        VERIFY_OK(store.append({heard}, &later));
        QCOMPARE(count(), 6);
    }

    void recoversFromACrashInTheMiddleOfAWrite()
    {
        VERIFY_OK(HistoryStore(path()).append(QList<ObservedEvent>(500, eventOf(EventKind::Gone, "job"))));
        const auto crashed = path() + ".crashed";
        VERIFY_OK(Database::write(path(), {.version = 1, .table = "events"}, [&](Database& database) {
            // More than SQLite's cache, so that it reaches the disk before the commit.
            auto changed = database.execute("UPDATE events SET name = hex(zeroblob(5000))");
            putFile(crashed, fileContents(path()));
            putFile(crashed + "-wal", fileContents(path() + "-wal"));
            return changed;
        }));
        QVERIFY(!fileContents(crashed + "-wal").isEmpty());
        QCOMPARE(HistoryStore(crashed).find({.name = "job"}).value().size(), 500);
    }

    void leavesAloneWhatItCannotUse()
    {
        const auto create = [](const QString& file, int version) {
            const Schema schema{.version = version, .table = "mine", .statements = {"CREATE TABLE mine (id)"}};
            return Database::write(file, schema, [](Database&) { return Result<>(); });
        };
        VERIFY_OK(create(path() + ".newer", 2));
        VERIFY_OK(create(path() + ".other", 1));
        putFile(path() + ".not a", QByteArray(200, 'x'));
        for (const QString cause : {"newer", "other", "not a"}) {
            const auto file = path() + '.' + cause;
            const auto before = fileContents(file);
            QVERIFY(
                errorOf(HistoryStore(file).append({eventOf(EventKind::Gone, "job")})).section(": ", 1).contains(cause));
            QCOMPARE(codeOf(HistoryStore(file).find({})), ErrorCode::Storage);
            QCOMPARE(fileContents(file), before);
        }
    }

    void keepsNicknames()
    {
        const NicknameFile file(path());
        VERIFY_OK(file.set(ada.toUpper(), " billing\x1b\non host 3 "));
        QCOMPARE(ClientNames(file.load().value()).of(ada.left(36) + ":9"), "billing on host 3");
        QCOMPARE(codeOf(file.set(ben, QString(81, u'x'))), ErrorCode::InvalidInput);

        putFile(path(), "\xef\xbb\xbf" + fileContents(path()).replace("\n", "\r\n"));
        QCOMPARE(file.load().value().size(), 1);
        QCOMPARE(file.set(ada.left(36), "").value().size(), 0);

        for (const auto* contents : {R"({"version": 2, "clients": {}})", R"({"version": 1, "clients")", "[]"}) {
            putFile(path(), contents);
            QCOMPARE(codeOf(file.set(ada, "x")), ErrorCode::Storage);
            QCOMPARE(fileContents(path()), contents);
        }
    }
};

LOCKSCOPE_TEST(TestStores)

} // namespace lockscope::testing

#include "TestStores.moc"
