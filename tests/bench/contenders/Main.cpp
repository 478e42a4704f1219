// lockscope's side of the benchmark. Bench.java is Redisson's, and describes the requests that both answer.
//   bench_contenders native|redisson [blocking]
#include "bench/contenders/Contenders.h"

#include <QMap>

#include <iostream>

using namespace lockscope;
using namespace lockscope::bench;

namespace {

using Request = QMap<QByteArray, QByteArray>;

class Side {
public:
    Side(Profile profile, bool isBlocking)
        : m_profile(profile)
        , m_isBlocking(isBlocking)
    {
    }

    QByteArray answer(const QByteArray& verb, const Request& request)
    {
        const Milliseconds length(request["millis"].toInt());
        if (verb == "run") {
            Tally tally(*m_workload, length);
            m_contenders->run(tally);
            return tally.toJson();
        }
        if (verb == "idle") {
            QCoro::waitFor(idle(length));
            return QByteArray::number(m_leasesLost);
        }
        m_contenders.reset();
        m_keeper.reset();
        if (verb == "open")
            open(request);
        else if (verb == "keep")
            keep(request);
        return "ok";
    }

private:
    [[nodiscard]] std::vector<LockOptions> nodesOf(const Request& request) const
    {
        std::vector<LockOptions> nodes;
        for (const auto& url : request["urls"].split(',')) {
            nodes.push_back({.server = orQuit(redis::Server::fromUrl(QString::fromUtf8(url))),
                             .profile = m_profile,
                             .watchdog = Milliseconds(request["watchdog"].toInt()),
                             .timeouts = {.reply = 30s}});
        }
        return nodes;
    }

    void open(const Request& request)
    {
        m_workload = std::ranges::find(workloads, request["id"], &Workload::id);
        m_contenders = (m_isBlocking ? blockingContenders : awaitingContenders)(*m_workload, nodesOf(request));
    }

    void keep(const Request& request)
    {
        constexpr int inFlight = 256;
        m_leasesLost = 0;
        m_keeper = std::make_unique<LockClient>(nodesOf(request).front());
        QObject::connect(m_keeper.get(), &LockClient::leaseLost, m_keeper.get(), [this] { ++m_leasesLost; });
        int left = request["locks"].toInt();
        Scope scope(m_scheduler);
        for (int i = 0; i < inFlight; ++i)
            scope.spawn(take(&left));
        QCoro::waitFor(scope.drain());
    }

    Task<> take(int* left)
    {
        const Owner owner;
        while (*left > 0) {
            const auto lock = m_keeper->lock("kept:" + QByteArray::number(--*left));
            orQuit(co_await lock.lock(owner));
        }
    }

    Task<> idle(Duration length) { co_await sleepFor(m_scheduler, length); }

    Profile m_profile;
    bool m_isBlocking;
    Scheduler m_scheduler;
    const Workload* m_workload = nullptr;
    std::unique_ptr<Contenders> m_contenders;
    qint64 m_leasesLost = 0;
    std::unique_ptr<LockClient> m_keeper;
};

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const auto arguments = QCoreApplication::arguments();
    Side side(valueNamed(arguments.value(1), profileNames).value(), arguments.contains("blocking"));

    for (std::string line; std::getline(std::cin, line);) {
        auto words = QByteArray::fromStdString(line).split(' ');
        const auto verb = words.takeFirst();
        Request request;
        for (const auto& word : words)
            request[word.left(word.indexOf('='))] = word.mid(word.indexOf('=') + 1);
        std::cout << side.answer(verb, request).constData() << '\n' << std::flush;
    }
    return 0;
}
