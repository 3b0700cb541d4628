// A folder that a test may fill, and that goes when the test ends.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace gpucrypt {

class ScratchFolder {
 public:
  ScratchFolder() : path_(std::filesystem::temp_directory_path() / "gpucrypt-XXXXXX") {
    if (::mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make a scratch folder");
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::filesystem::remove_all(path_); }

  std::string path(const std::string& name) const { return path_ + "/" + name; }

  std::string write(const std::string& name, std::string_view contents) const {
    std::ofstream(path(name)) << contents;
    return path(name);
  }

  std::string read(const std::string& name) const {
    std::stringstream contents;
    contents << std::ifstream(path(name)).rdbuf();
    return contents.str();
  }

 private:
  std::string path_;
};

}  // namespace gpucrypt
