#!/usr/bin/env bash
# Applies the Kubernetes manifests to a real API server on loopback, and checks that its controllers make
# their pods and volume claims. There is no kubelet, so no pod runs.
#   micromamba create -p /tmp/kube -c conda-forge kubernetes-server kubernetes-client etcd
#   PATH=/tmp/kube/bin:$PATH deploy/try-manifests.sh
set -euo pipefail

manifests=$(dirname "$(readlink -f "$0")")/kubernetes
work=$(mktemp -d)
started=()
trap 'kill -KILL "${started[@]}"; wait 2>/dev/null; rm -rf "$work"' EXIT
cd "$work"
port=${PORT:-16443}
store=http://127.0.0.1:$((port + 1))
peer=http://127.0.0.1:$((port + 2))
token=$(openssl rand -hex 16)
export KUBECONFIG=$work/kubeconfig KUBECACHEDIR=$work/cache

start() {
  "$@" >"$1.log" 2>&1 &
  started+=($!)
}

await() {
  for _ in {1..120}; do
    if "$@" >/dev/null 2>&1; then return; fi
    sleep 1
  done
  tail ./*.log
  "$@"
}

openssl genrsa -out accounts.key 2048
echo "$token,trial,trial,system:masters" >tokens.csv
start etcd --listen-client-urls "$store" --advertise-client-urls "$store" --listen-peer-urls "$peer" \
  --initial-advertise-peer-urls "$peer" --initial-cluster "default=$peer"
start kube-apiserver --etcd-servers "$store" --bind-address 127.0.0.1 --advertise-address 127.0.0.1 \
  --endpoint-reconciler-type none --secure-port "$port" --cert-dir certificates --token-auth-file tokens.csv \
  --authorization-mode RBAC --service-account-issuer trial --service-account-key-file accounts.key \
  --service-account-signing-key-file accounts.key --service-cluster-ip-range 192.0.2.0/24
await test -s certificates/apiserver.crt
{
  kubectl config set-cluster trial --server "https://127.0.0.1:$port" --certificate-authority certificates/apiserver.crt
  kubectl config set-credentials trial --token "$token"
  kubectl config set-context trial --cluster trial --user trial --namespace ropelab
  kubectl config use-context trial
} >/dev/null
await kubectl get --raw /readyz
start kube-controller-manager --kubeconfig "$KUBECONFIG" --secure-port 0 --leader-elect=false \
  --controllers serviceaccount,statefulset,deployment,replicaset

kubectl apply --kustomize "$manifests" --validate=strict --warnings-as-errors
await kubectl get pod/ropelab-{0,1} persistentvolumeclaim/data-ropelab-{0,1}
for service in ropelab ropelab-c ropelab-d ropelab-nodes; do
  # shellcheck disable=SC2016 # The variables are the template's.
  selector=$(kubectl get service "$service" --output 'go-template={{range $k, $v := .spec.selector}}{{$k}}={{$v}}{{end}}')
  await kubectl wait --for create pod --selector "$selector" --timeout 1s
  echo "$service selects $(kubectl get pods --selector "$selector" --output name | xargs)"
done
echo "The manifests are valid for $(kube-apiserver --version), under the restricted Pod Security Standard."
