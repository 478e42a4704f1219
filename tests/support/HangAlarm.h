#pragma once

#include "lockscope/base/Time.h"

#include <QtGlobal>

#include <future>

namespace lockscope::testing {

/// Ends the test program if it lives for too long. For calls that have no timeout, such as a destructor.
class HangAlarm {
public:
    HangAlarm()
        : m_watcher(std::async(std::launch::async, [dismissed = m_dismissed.get_future()] {
            if (dismissed.wait_for(30s) == std::future_status::timeout)
                qFatal("The test hangs");
        }))
    {
    }
    ~HangAlarm() { m_dismissed.set_value(); }
    Q_DISABLE_COPY_MOVE(HangAlarm)

private:
    std::promise<void> m_dismissed;
    std::future<void> m_watcher;
};

} // namespace lockscope::testing
