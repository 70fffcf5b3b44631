FROM golang:1.27 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /downhill ./cmd/server

FROM scratch
# The certificates are for a Redis behind TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /downhill /downhill
USER 65532:65532
ENV DOWNHILL_ADDR=:8080
EXPOSE 8080
ENTRYPOINT ["/downhill"]
