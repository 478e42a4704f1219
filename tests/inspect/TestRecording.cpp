#include "Watching.h"
#include "lockscope/inspect/export/IncidentNote.h"
#include "lockscope/inspect/export/LockColumns.h"
#include "lockscope/inspect/monitoring/Monitor.h"
#include "support/Scratch.h"
#include "support/SyntheticLocks.h"

#include <QSqlDatabase>
#include <QSqlQuery>

#include <rapidcheck.h>

namespace lockscope::testing {

using namespace inspect;

class TestRecording : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    QString m_path;

    [[nodiscard]] RecordingOptions options(qint64 mostBytes = RecordingOptions::usualSize) const
    {
        return {m_path, "cache:6379", "*", mostBytes};
    }

    static Result<> step(RecordingWriter& writer, SyntheticLocks& locks, int changes, Duration passed = 1s)
    {
        locks.advance(passed, changes);
        return writer.append(locks.snapshot(), {}, locks.moment(), locks.timeMs());
    }

    /// Who holds each lock, who waits, and what was made of it.
    static QStringList storyOf(const Snapshot& snapshot)
    {
        QStringList lines;
        for (const auto& lock : snapshot.locks) {
            lines << QString("%1 %2 %3 %4 %5 %6")
                         .arg(QString::fromLatin1(lock->state().name),
                              QString::fromLatin1(lock->state().holders.first().owner),
                              nameOf(lock->verdict, verdictNames), nameOf(healthOf(*lock), healthNames))
                         .arg(*lock->state().waitingClients)
                         .arg(*lock->state().expiresAtMs);
        }
        return lines;
    }

    void edit(const QString& statement) const
    {
        {
            auto connection = QSqlDatabase::addDatabase("QSQLITE", "editing");
            connection.setDatabaseName(m_path);
            QVERIFY(connection.open());
            QVERIFY(QSqlQuery(connection).exec(statement));
        }
        QSqlDatabase::removeDatabase("editing");
    }

private Q_SLOTS:
    void init() { m_path = m_folder.emplace().filePath("night.sqlite"); }

    void everyMomentComesBackAsItWas()
    {
        QVERIFY(rc::check([this] {
            QFile::remove(m_path);
            SyntheticLocks locks(*rc::gen::inRange(4, 12), *rc::gen::arbitrary<quint32>());
            RecordingWriter writer(options(RecordingOptions::smallestSize));
            std::map<qint64, QStringList> expected;
            for (const auto pause : *rc::gen::container<std::vector<int>>(5, rc::gen::inRange(1, 8))) {
                RC_ASSERT(step(writer, locks, pause % 4, pause * 1s).has_value());
                expected[locks.timeMs()] = storyOf(locks.snapshot());
            }
            for (const auto& [timeMs, story] : expected)
                RC_ASSERT(storyOf(Recording(m_path).at(timeMs).value()) == story);
        }));
    }

    void aLockSaysInThePastWhatItSaidThen()
    {
        SyntheticLocks locks(10, 1);
        RecordingWriter writer(options());
        for (int second = 0; second < 50; ++second)
            VERIFY_OK(step(writer, locks, 10));
        const auto past = Recording(m_path).at(locks.timeMs(), locks.snapshot().locks[0]->state().name).value();
        for (const auto& lock : locks.snapshot().locks)
            QCOMPARE(toJson(*past.find(lock->state().name)), toJson(*lock));
        QCOMPARE(past.events.first().owner, locks.snapshot().events.first().owner);
        QCOMPARE(past.events.first().timeMs, locks.snapshot().events.first().timeMs);
        QVERIFY(past.focus->lock->history.samples().size() >= 50);

        const auto before = past.locks[0];
        VERIFY_OK(step(writer, locks, 0, 3s));
        const auto later = Recording(m_path).at(locks.timeMs() - 1000).value().locks[0];
        QCOMPARE(*later->state().ttl, *before->state().ttl - 2s);
        QCOMPARE(*later->history.heldFor(), *before->history.heldFor() + 2s);
    }

    void aGapIsNeverAnEmptyList()
    {
        SyntheticLocks locks(3, 2);
        RecordingWriter writer(options());
        VERIFY_OK(step(writer, locks, 1));
        VERIFY_OK(step(writer, locks, 1, 1min));
        const auto backMs = locks.timeMs();
        const Snapshot lost{
            .status = {.contact = ConnectionState::Lost, .error = Error{ErrorCode::Unreachable, "No route."}}};
        VERIFY_OK(writer.append(lost, {}, locks.moment() + 1s, backMs + 1000));
        VERIFY_OK(step(writer, locks, 0, 3s));

        const Recording recording(m_path);
        for (const auto timeMs : {SyntheticLocks::startMs, backMs - 30'000, locks.timeMs() + 2000}) {
            QVERIFY(!recording.at(timeMs)->past->wasWatched);
            QVERIFY(!recording.at(timeMs)->overview.isComplete);
        }
        QCOMPARE(recording.at(backMs + 2000)->status.error->message, "No route.");
        QCOMPARE(storyOf(*recording.at(locks.timeMs())), storyOf(locks.snapshot()));
        const auto spans = recording.index()->spans;
        QVERIFY(spans[0].toMs < spans[1].fromMs);
        QCOMPARE(spans[2].visibility, Visibility::Nothing);
    }

    void theOldestMomentsMakeRoom()
    {
        SyntheticLocks locks(200, 3);
        RecordingWriter writer(options(RecordingOptions::smallestSize));
        for (int second = 0; second < 200; ++second)
            VERIFY_OK(step(writer, locks, 100));
        QVERIFY(QFileInfo(m_path).size() <= RecordingOptions::smallestSize);
        const Recording recording(m_path);
        const auto range = recording.index()->range;
        QVERIFY(range.fromMs > SyntheticLocks::startMs + 10'000 && range.length() > 50'000);
        QCOMPARE(recording.at(range.fromMs)->locks.size(), 200);
        QVERIFY(!recording.at(range.fromMs - 1)->past->wasWatched);
        QCOMPARE(storyOf(*recording.at(range.toMs)), storyOf(locks.snapshot()));
    }

    void aCopyThatWasMadeSlowlyIsRight_data()
    {
        QTest::addColumn<qint64>("limit");
        QTest::newRow("while it grows") << RecordingOptions::usualSize;
        QTest::newRow("while it is full") << RecordingOptions::smallestSize;
    }

    void aCopyThatWasMadeSlowlyIsRight()
    {
        QFETCH(qint64, limit);
        SyntheticLocks locks(100, 4);
        RecordingWriter writer(options(limit));
        std::map<qint64, QStringList> expected;
        const auto write = [&] {
            VERIFY_OK(step(writer, locks, 100));
            expected[locks.timeMs()] = storyOf(locks.snapshot());
        };
        for (int second = 0; second < 130; ++second)
            write();
        for (int round = 0; round < 8; ++round) {
            QFile source(m_path);
            QVERIFY(source.open(QIODevice::ReadOnly | QIODevice::Unbuffered));
            const auto startedMs = locks.timeMs();
            auto bytes = source.read(source.size() / 3);
            write();
            bytes += source.read(source.size() / 3);
            write();
            const Recording copy(putFile(m_folder->filePath("copy.sqlite"), bytes + source.readAll()));
            VERIFY_OK(copy.index());
            QCOMPARE(copy.index()->range.toMs, startedMs);
            for (const auto timeMs : {startedMs, startedMs - 20'000}) {
                VERIFY_OK(copy.at(timeMs));
                QCOMPARE(storyOf(*copy.at(timeMs)), expected[timeMs]);
            }
        }
    }

    void damageIsToldAndNeverShown()
    {
        SyntheticLocks locks(5, 5);
        RecordingWriter writer(options());
        for (int second = 0; second < 4; ++second)
            VERIFY_OK(step(writer, locks, 2));
        edit(QString("DELETE FROM frames WHERE time_ms = %1").arg(locks.timeMs() - 1000));
        QVERIFY(errorOf(Recording(m_path).at(locks.timeMs())).contains("damaged"));
        edit("UPDATE frames SET changes = randomblob(300)");
        QVERIFY(errorOf(Recording(m_path).at(locks.timeMs() - 3000)).contains("damaged"));
        edit("PRAGMA user_version = 2");
        QVERIFY(errorOf(Recording(m_path).index()).contains("newer lockscope"));
    }

    void aFileThatIsNotItsOwnIsLeftAlone()
    {
        {
            RecordingWriter first(options());
            VERIFY_OK(first.open());
            letPass(10ms);
            QCOMPARE(codeOf(RecordingWriter(options()).open()), ErrorCode::Refused);
        }
        QVERIFY(!QFile::permissions(m_path).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        VERIFY_OK(RecordingWriter(options()).open());
        QVERIFY(errorOf(RecordingWriter({m_path, "other:6379"}).open()).contains("cache:6379"));

        const QByteArray text(5000, 'x');
        const auto permissions = QFile::permissions(putFile(m_path + ".txt", text));
        QVERIFY(!RecordingWriter({m_path + ".txt", "cache:6379"}).open());
        QCOMPARE(fileContents(m_path + ".txt"), text);
        QCOMPARE(QFile::permissions(m_path + ".txt"), permissions);
    }

    void aRealLeakIsOneIncidentWithAWholeNote()
    {
        TestServer server;
        const QByteArray secret = "8f14e45f-ceea-467f-a0e6-5ec7e75ec7e7";
        server.call("SET", "lock:pin", secret, "PX", storedLease);
        const Repeater traffic(server.server(), 5ms, redis::Command("INCR", "visits"));
        const auto label = server.server().label();
        Watcher watcher({.server = server.server(), .rules = {.blocked = 500ms}});
        QVERIFY(watcher.lock("lock:pin")->state().isGuess);
        QList<Incident> alarms;
        std::optional<Monitor> monitor(std::in_place, watcher.tracker(),
                                       std::make_unique<RecordingWriter>(RecordingOptions{m_path, label}));
        connect(&*monitor, &Monitor::alarmed, this, [&](const QList<Incident>& incidents) { alarms += incidents; });

        storeLock(server, "invoice:run");
        std::optional<Listener> waiter(std::in_place, server, "redisson_lock__channel:{invoice:run}");
        QTRY_COMPARE_WITH_TIMEOUT(alarms.size(), 1, 30'000);
        QCOMPARE(watcher.events("invoice:run", EventKind::Blocked).size(), 1);
        const Listener second(server, "redisson_lock__channel:{invoice:run}");
        letPass(2500ms);
        server.call("DEL", "invoice:run");
        QTRY_COMPARE_WITH_TIMEOUT(alarms.size(), 2, 30'000);
        QVERIFY(alarms.last().isOver() && alarms.last().fromMs == alarms.first().fromMs);
        monitor.reset();

        const Recording recording(m_path);
        QCOMPARE(recording.index()->incidents, QList{alarms.last()});
        const auto then = recording.at(alarms.last().toMs).value();
        QCOMPARE(then.overview.worst->state().name, "invoice:run");
        QCOMPARE(then.overview.waitingBehindStuck, 2);
        QVERIFY(then.find("lock:pin")->state().holders.first().owner.startsWith("tag-"));
        QVERIFY(std::ranges::none_of(then.events, [&](const ObservedEvent& event) { return event.owner == secret; }));

        const auto free = watcher.snapshot().findListed("invoice:run");
        const auto note = incidentNote(*free, recordOf(label, *free, recording));
        for (const auto* part : {"**Most waiting:** 2", "Blocking, with 1 waiting", "Last seen stuck",
                                 "**Holder:** `8f14e45f", "UTC:** Free"})
            QVERIFY2(note.contains(part), qPrintable(note));
    }
};

LOCKSCOPE_TEST(TestRecording)

} // namespace lockscope::testing

#include "TestRecording.moc"
