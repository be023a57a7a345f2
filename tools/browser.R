# Opens explore_likelihood()'s page in headless Chromium, drags a slider and checks what changes.
# Usage: Rscript tools/browser.R [screenshot.png], with yudo installed. It needs chromium and
# chromedriver on the PATH, and the R packages shiny, callr, curl and jsonlite.

# Waits until `check()` gives something other than NULL, FALSE or an error, and returns that.
wait_for <- function(what, check, seconds = 120) {
  deadline <- Sys.time() + seconds
  repeat {
    found <- tryCatch(check(), error = function(e) NULL)
    if (!is.null(found) && !isFALSE(found)) return(found)
    if (Sys.time() > deadline) stop("Timed out waiting for ", what, ".", call. = FALSE)
    Sys.sleep(0.2)
  }
}

# The address of a server that this script started, once its log has `pattern` and then its port.
address_of <- function(process, pattern) {
  port <- wait_for(pattern, function() {
    line <- grep(pattern, readLines(process$get_output_file(), warn = FALSE), value = TRUE)
    sub(".*[ :]([0-9]+)[.]?$", "\\1", line[[1]])
  })
  paste0("http://127.0.0.1:", port)
}

# One command of the WebDriver protocol.
webdriver <- function(url, body = NULL, method = if (is.null(body)) "GET" else "POST") {
  handle <- curl::new_handle(customrequest = method, noproxy = "127.0.0.1", timeout = 120)
  if (!is.null(body)) {
    curl::handle_setopt(handle, postfields = jsonlite::toJSON(body, auto_unbox = TRUE))
  }
  reply <- curl::curl_fetch_memory(url, handle)
  value <- jsonlite::parse_json(rawToChar(reply$content))$value
  if (reply$status_code != 200) stop(value$message, call. = FALSE)
  value
}

start_browser <- function(driver) {
  flags <- c(
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--window-size=1280,860",
    paste0("--user-data-dir=", tempfile()),
    if (Sys.info()[["effective_user"]] == "root") "--no-sandbox"
  )
  options <- list(`goog:chromeOptions` = list(binary = Sys.which("chromium")[[1]], args = flags))
  url <- paste0(address_of(driver, "started successfully on port"), "/session")
  paste0(url, "/", webdriver(url, list(capabilities = list(alwaysMatch = options)))$sessionId)
}

check_page <- function(session, page) {
  command <- function(path, ...) webdriver(paste0(session, "/", path), ...)
  script <- function(code) command("execute/sync", list(script = code, args = list()))
  element <- function(css) command("element", list(using = "css selector", value = css))
  picture <- function() script("return document.querySelector('#contrast img').src")
  shows <- function(...) {
    text <- paste0(...)
    wait_for(text, function() grepl(text, script("return $('#totals').text()"), fixed = TRUE))
  }
  x <- yudo::ten_heights
  joint <- function(mean) format(prod(dnorm(x, mean, 5)), digits = 3)

  command("url", list(url = page))
  shows("mean = 170, both readings give ", joint(170))
  shows("total over x is 1.")
  shows("total over mean is ", format(prod(dnorm(x, mean(x), 5)) * sqrt(5 * pi), digits = 3))
  before <- wait_for("the picture", picture)

  drag <- list(
    list(type = "pointerMove", origin = element(".irs-handle"), x = 0, y = 0),
    list(type = "pointerDown", button = 0),
    list(type = "pointerMove", origin = "pointer", x = 80, y = 0, duration = 200),
    list(type = "pointerUp", button = 0)
  )
  command("actions", list(actions = list(list(type = "pointer", id = "mouse", actions = drag))))
  moved <- as.numeric(script("return $('#mean').val()"))
  stopifnot(moved > 171)
  shows("mean = ", moved, ", both readings give ", joint(moved))
  wait_for("a new picture", function() picture() != before)
  for (file in commandArgs(trailingOnly = TRUE)) {
    writeBin(jsonlite::base64_dec(command("screenshot")), file)
  }

  both <- element("input[name=over][value='mean, var']")
  command(paste0("element/", both[[1]], "/click"), stats::setNames(list(), character()))
  shows("total over mean, var is 1.81e-11")
  cat("The page follows its slider: mean moved from 170 to ", moved, ".\n", sep = "")
}

main <- function() {
  serve <- function() {
    L <- yudo::likelihood(yudo::ten_heights, "normal")
    shiny::runApp(yudo::explore_likelihood(L, mean = 170, var = 25), host = "127.0.0.1")
  }
  english <- c(callr::rcmd_safe_env(), LANGUAGE = "en")
  app <- callr::r_bg(serve, stdout = tempfile(), stderr = "2>&1", env = english)
  on.exit(app$kill_tree())
  driver <- callr::process$new("chromedriver", "--port=0", stdout = tempfile(), stderr = "2>&1")
  on.exit(driver$kill_tree(), add = TRUE)
  session <- start_browser(driver)
  on.exit(webdriver(session, method = "DELETE"), add = TRUE, after = FALSE)
  check_page(session, address_of(app, "Listening on"))
}

main()
