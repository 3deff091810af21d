#include "tests/support/fuel_server.h"

#include "core/base/text.h"

#include <fmt/core.h>
#include <httplib.h>
#include <zip.h>

#include <future>

namespace rigsight {

std::string zipOf(const std::map<std::string, std::string>& files) {
    const Scratch scratch;
    zip_t* zip = zip_open((scratch / "a.zip").c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, bytes] : files)
        zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
    zip_close(zip);
    return scratch.read("a.zip");
}

struct FuelServer::Running {
    httplib::Server server;
    int port = 0;
    std::map<std::string, std::pair<std::string, Manner>> models;
    std::atomic<int> requests = 0;
    std::promise<void> stopping;
    std::thread thread;
};

FuelServer::FuelServer() : running_(std::make_unique<Running>()) {
    Running& own = *running_;
    own.server.Get(R"(/1\.0/Someone/models/([^/]+)/(tip|3)/\1\.zip)",
                   [&own](const httplib::Request& request, httplib::Response& response) {
                       ++own.requests;
                       const auto model = own.models.find(request.matches[1]);
                       response.status = model == own.models.end() ? 404 : 200;
                       if (model == own.models.end())
                           return;
                       response.set_header("X-Ign-Resource-Version", "3");
                       if (model->second.second == Manner::Silent)
                           own.stopping.get_future().wait();
                       else if (model->second.second == Manner::ByLink)
                           response.set_content(fmt::format("http://127.0.0.1:{}/store/{}", own.port,
                                                            percentEncoded(model->first)),
                                                "text/plain");
                       else
                           response.set_content(model->second.first, "application/zip");
                   });
    own.server.Get("/store/(.+)", [&own](const httplib::Request& request, httplib::Response& response) {
        response.set_content(own.models.at(request.matches[1]).first, "binary/octet-stream");
    });
    own.port = own.server.bind_to_any_port("127.0.0.1");
    own.thread = std::thread([&own] { own.server.listen_after_bind(); });
    while (!own.server.is_running())
        std::this_thread::yield();
}

FuelServer::~FuelServer() {
    running_->stopping.set_value();
    running_->server.stop();
    running_->thread.join();
}

std::string FuelServer::publish(const std::string& name, std::string archive, Manner manner) {
    running_->models[name] = {std::move(archive), manner};
    return uriOf(name);
}

std::string FuelServer::uriOf(const std::string& name) const {
    return fmt::format("http://127.0.0.1:{}/1.0/Someone/models/{}", running_->port, name);
}

int FuelServer::requests() const {
    return running_->requests;
}

} // namespace rigsight
