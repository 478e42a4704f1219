#pragma once

#include "bench/Servers.h"
#include "interop/driver/Child.h"

#include <QJsonObject>

namespace lockscope::bench {

struct Timing {
    Milliseconds run;
    /// The run with the median rate is the one reported.
    int runs;
    /// The longest that the JVM may warm up for one workload.
    Duration warmUpLimit;
};

/// One side's process. It serves every workload, so that a JVM stays warm, and is replaced after a failure.
class Competitor {
public:
    Competitor(Side side, Servers& servers, Timing timing);

    [[nodiscard]] Result<Measurement> measure(const Workload& workload);
    [[nodiscard]] Result<UpkeepMeasurement> measure(const Upkeep& upkeep);

private:
    void begin(bool onCluster);
    template <typename T>
    Result<T> end(T measurement);
    /// After a failure, this and every later request give nothing.
    QByteArray ask(const QString& request);
    QJsonObject run(Milliseconds length);
    Measurement measureRun(Milliseconds length);
    bool warmUp();
    void waitUntilIdle();

    Side m_side;
    Servers& m_servers;
    Timing m_timing;
    std::unique_ptr<testing::Child> m_process;
    qint64 m_warmUpPairs = 0;
    QByteArray m_failure;
};

} // namespace lockscope::bench
