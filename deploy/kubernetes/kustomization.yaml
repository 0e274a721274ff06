# kubectl apply -k deploy/kubernetes, after setting the image and the address. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: ropelab
resources: [namespace.yaml, nodes.yaml, proxy.yaml]

images:
  - name: ropelab
    newName: registry.example.org/ropelab
    newTag: 0.1.0

configMapGenerator:
  - name: ropelab
    literals:
      - ROPELAB_PUBLIC_URL=https://lab.example.org
      - ROPELAB_LOG_FORMAT=json
  - name: ropelab-proxy
    files: [haproxy.cfg]
