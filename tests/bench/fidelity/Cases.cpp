#include "bench/fidelity/Cases.h"

namespace lockscope::bench {

namespace {

std::vector<Case> casesOf(const std::vector<Shape>& shapes, const std::vector<Milliseconds>& holds,
                          const std::vector<Milliseconds>& delays)
{
    std::vector<Case> cases;
    for (const auto& shape : shapes) {
        for (const auto hold : holds) {
            for (const auto rtt : delays)
                cases.push_back({shape, hold, rtt});
        }
    }
    return cases;
}

} // namespace

std::vector<Batch> allBatches()
{
    const std::vector<Shape> flowing{
        {.id = "hot", .title = "Hot lock", .kinds = {"reentrant"}},
        {.id = "fair", .title = "Fair lock", .kinds = {"fair"}},
        // Readers that never pause would keep the writers out for good.
        {.id = "rw", .title = "Readers and writers", .kinds = {"read", "write"}, .thinkInHolds = 8},
        {.id = "sorted", .title = "MultiLock, sorted", .kinds = {"multi"}, .keys = 16, .take = 3}};
    const Shape stalling{
        .id = "random", .title = "MultiLock, random", .kinds = {"multi"}, .keys = 16, .take = 3, .isSorted = false};

    std::vector<Batch> batches;
    for (const auto& alone : casesOf(flowing, {1ms}, {0ms, linkDelay}))
        batches.push_back({{alone}, 3s});
    for (const auto rtt : {0ms, linkDelay})
        batches.push_back({casesOf(flowing, {10ms}, {rtt}), 8s});
    // The figures of these rest on few acquisitions, so each is played several times at once.
    batches.push_back({casesOf(flowing, {50ms, 50ms}, {0ms, linkDelay}), 20s});
    batches.push_back({casesOf({stalling, stalling, stalling}, {1ms, 10ms, 50ms}, {0ms, linkDelay}), 20s});
    return batches;
}

QByteArray scenarioFileOf(const Case& one, Milliseconds length, int seed)
{
    const auto& shape = one.shape;
    auto text = QString("duration = '%1ms'\nseed = %2\nrtt = '%3ms'\n").arg(length / 1ms).arg(seed).arg(one.rtt / 1ms);
    for (const auto& kind : shape.kinds) {
        text += QString("[[group]]\nlock = '%1'\nprofile = 'redisson'\nclients = %2\nthreads = %3\nkeys = %4\n"
                        "hold = '%5ms'\nthink = '%6ms'\n")
                    .arg(kind)
                    .arg(shape.clientsInAGroup())
                    .arg(Shape::threads)
                    .arg(shape.keys)
                    .arg(one.hold / 1ms)
                    .arg(one.think() / 1ms);
        if (shape.take > 1)
            text += QString("take = %1\norder = '%2'\n").arg(shape.take).arg(shape.isSorted ? "sorted" : "random");
    }
    return text.toUtf8();
}

QByteArray requestOf(const Case& one, Milliseconds length, int seed, const QString& url)
{
    const auto& shape = one.shape;
    return QString("start kinds=%1 clients=%2 threads=%3 keys=%4 take=%5 sorted=%6 hold=%7 think=%8 millis=%9 "
                   "seed=%10 url=%11")
        .arg(shape.kinds.join(','))
        .arg(shape.clientsInAGroup())
        .arg(Shape::threads)
        .arg(shape.keys)
        .arg(shape.take)
        .arg(shape.isSorted ? 1 : 0)
        .arg(one.hold / 1ms)
        .arg(one.think() / 1ms)
        .arg(length / 1ms)
        .arg(seed)
        .arg(url)
        .toUtf8();
}

} // namespace lockscope::bench
