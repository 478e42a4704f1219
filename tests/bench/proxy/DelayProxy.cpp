#include "bench/proxy/DelayProxy.h"

#include <QString>

#include <array>
#include <cerrno>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <unistd.h>

namespace lockscope::bench {

namespace {

int checked(int result)
{
    if (result < 0)
        qFatal("The delaying proxy failed: %s", qPrintable(qt_error_string()));
    return result;
}

sockaddr_in loopback(quint16 port)
{
    return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

/// An event carries its descriptor and, for a listener, the port that it leads to.
void watch(int poller, int operation, int descriptor, quint32 events, quint16 target = 0)
{
    epoll_event event{.events = events, .data = {.u64 = quint64{target} << 32 | static_cast<quint32>(descriptor)}};
    checked(::epoll_ctl(poller, operation, descriptor, &event));
}

/// The proxy's thread.
class Relay {
public:
    Relay(int poller, int stopEvent, const std::atomic<Duration>& delay)
        : m_poller(poller)
        , m_stopEvent(stopEvent)
        , m_delay(delay)
    {
        watch(m_poller, EPOLL_CTL_ADD, m_stopEvent, EPOLLIN);
        // Edge-triggered, so that it need not be read.
        watch(m_poller, EPOLL_CTL_ADD, m_timer, EPOLLIN | EPOLLET);
    }

    ~Relay()
    {
        for (const auto& [descriptor, socket] : m_sockets)
            ::close(descriptor);
        ::close(m_timer);
    }

    Q_DISABLE_COPY_MOVE(Relay)

    void run()
    {
        std::array<epoll_event, 128> events{};
        while (true) {
            const int count = ::epoll_wait(m_poller, events.data(), events.size(), -1);
            for (const auto& event : std::span(events).first(static_cast<size_t>(std::max(count, 0)))) {
                const auto descriptor = static_cast<int>(event.data.u64);
                if (descriptor == m_stopEvent)
                    return;
                if (const auto target = static_cast<quint16>(event.data.u64 >> 32); target != 0)
                    accept(descriptor, target);
                else if (const auto found = m_sockets.find(descriptor); found != m_sockets.end())
                    serve(*found->second, event.events);
                // Between sockets too, so that a busy turn makes nothing late.
                deliverDue();
            }
            setTimer();
        }
    }

private:
    struct Socket {
        int descriptor;
        bool isClient;
        std::weak_ptr<Socket> peer;
        std::string unsent;
        bool isFull = false;
    };

    /// With no bytes, it is the end of the stream.
    struct Chunk {
        TimePoint due;
        std::weak_ptr<Socket> to;
        std::string bytes;
    };

    void accept(int listener, quint16 target)
    {
        const int client = ::accept4(listener, nullptr, nullptr, SOCK_CLOEXEC);
        if (client < 0)
            return;
        const int server = checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
        const auto address = loopback(target);
        if (::connect(server, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
            ::close(client);
            ::close(server);
            return;
        }
        const auto clientSide = add(client, true);
        const auto serverSide = add(server, false);
        clientSide->peer = serverSide;
        serverSide->peer = clientSide;
    }

    std::shared_ptr<Socket> add(int descriptor, bool isClient)
    {
        const int on = 1;
        ::setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        watch(m_poller, EPOLL_CTL_ADD, descriptor, EPOLLIN);
        return m_sockets[descriptor] = std::make_shared<Socket>(Socket{.descriptor = descriptor, .isClient = isClient});
    }

    void remove(int descriptor)
    {
        // A child between fork and exec would keep it in the poller past close().
        watch(m_poller, EPOLL_CTL_DEL, descriptor, 0);
        ::close(descriptor);
        m_sockets.erase(descriptor);
    }

    void serve(Socket& socket, quint32 events)
    {
        if ((events & EPOLLOUT) != 0)
            flush(socket);
        const auto arrival = now();
        const auto length = ::recv(socket.descriptor, m_buffer.data(), m_buffer.size(), MSG_DONTWAIT);
        if (length < 0 && errno == EAGAIN)
            return;
        if (length <= 0) {
            m_delayed.push_back({arrival + m_delay.load(), socket.peer, {}});
            return remove(socket.descriptor);
        }
        const std::string_view bytes(m_buffer.data(), static_cast<size_t>(length));
        if (socket.isClient) {
            m_delayed.push_back({arrival + m_delay.load(), socket.peer, std::string(bytes)});
        } else if (const auto client = socket.peer.lock()) {
            client->unsent += bytes;
            flush(*client);
        }
    }

    void deliverDue()
    {
        for (; !m_delayed.empty() && m_delayed.front().due <= now(); m_delayed.pop_front()) {
            const auto& chunk = m_delayed.front();
            const auto socket = chunk.to.lock();
            if (!socket)
                continue;
            socket->unsent += chunk.bytes;
            if (chunk.bytes.empty())
                remove(socket->descriptor);
            else
                flush(*socket);
        }
    }

    /// A broken socket is left for its next read to find.
    void flush(Socket& socket) const
    {
        const auto sent =
            ::send(socket.descriptor, socket.unsent.data(), socket.unsent.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        socket.unsent.erase(0, sent > 0 ? static_cast<size_t>(sent) : 0);
        if (const bool isFull = !socket.unsent.empty(); std::exchange(socket.isFull, isFull) != isFull)
            watch(m_poller, EPOLL_CTL_MOD, socket.descriptor, isFull ? EPOLLIN | EPOLLOUT : EPOLLIN);
    }

    void setTimer()
    {
        if (m_delayed.empty() || m_delayed.front().due == m_timerSetFor)
            return;
        m_timerSetFor = m_delayed.front().due;
        const auto moment = m_timerSetFor.time_since_epoch();
        const itimerspec setting{.it_value = {.tv_sec = moment / 1s, .tv_nsec = (moment % 1s) / 1ns}};
        ::timerfd_settime(m_timer, TFD_TIMER_ABSTIME, &setting, nullptr);
    }

    int m_poller;
    int m_stopEvent;
    const std::atomic<Duration>& m_delay;
    /// Unlike a timeout of epoll, it has no slack.
    int m_timer = checked(::timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC));
    TimePoint m_timerSetFor;
    std::unordered_map<int, std::shared_ptr<Socket>> m_sockets;
    /// All wait equally long, so the order of arrival is the order of delivery.
    std::deque<Chunk> m_delayed;
    std::array<char, size_t{64} << 10> m_buffer{};
};

} // namespace

DelayProxy::DelayProxy(Duration delay)
    : m_delay(delay)
    , m_poller(checked(::epoll_create1(EPOLL_CLOEXEC)))
    , m_stopEvent(checked(::eventfd(0, EFD_CLOEXEC)))
    , m_thread([this] { Relay(m_poller, m_stopEvent, m_delay).run(); })
{
}

DelayProxy::~DelayProxy()
{
    ::eventfd_write(m_stopEvent, 1);
    m_thread.join();
    for (const int listener : m_listeners)
        ::close(listener);
    ::close(m_stopEvent);
    ::close(m_poller);
}

quint16 DelayProxy::forward(quint16 target)
{
    const int listener = checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    m_listeners.push_back(listener);
    auto address = loopback(0);
    socklen_t size = sizeof address;
    checked(::bind(listener, reinterpret_cast<const sockaddr*>(&address), size));
    checked(::listen(listener, SOMAXCONN));
    checked(::getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size));
    watch(m_poller, EPOLL_CTL_ADD, listener, EPOLLIN, target);
    return ntohs(address.sin_port);
}

} // namespace lockscope::bench
